// swiftc -emit-module -emit-module-interface -enable-library-evolution -swift-version 5 -module-name lib -wmo -no-emit-module-separately-wmo -c repro.swift && swift-frontend -typecheck-module-from-interface lib.swiftinterface -module-name lib
// Expected: the interface compiles
// Actual: error: cannot create a single-element tuple with an element label

import _Differentiation

@differentiable(reverse)
public func relu(_ x: Float) -> Float {
  if x > 0 {
    return x
  }
  return 0
}

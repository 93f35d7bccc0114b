// swiftc -emit-module -emit-module-interface -enable-library-evolution -swift-version 5 -module-name lib repro.swift && swift-frontend -typecheck-module-from-interface lib.swiftinterface -module-name lib
// Expected: the interface compiles
// Actual: nothing follows 'wrt:' in the interface, so it does not parse

import _Differentiation

@differentiable(reverse)
public func one(_: Float) -> Float {
  1
}

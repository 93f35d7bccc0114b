// swiftc -emit-module -emit-module-interface -enable-library-evolution -swift-version 5 -module-name lib repro.swift && swift-frontend -typecheck-module-from-interface lib.swiftinterface -module-name lib
// Expected: the interface compiles
// Actual: error: cannot find 'Floatsquared' in scope

import _Differentiation

extension Float {
  public func squared() -> Float {
    self * self
  }

  @derivative(of: Float.squared)
  public func squaredVJP() -> (value: Float, pullback: (Float) -> Float) {
    (squared(), { 2 * self * $0 })
  }
}

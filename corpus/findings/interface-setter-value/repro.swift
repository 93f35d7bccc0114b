// swiftc -emit-module -emit-module-interface -enable-library-evolution -swift-version 5 -module-name lib repro.swift && swift-frontend -typecheck-module-from-interface lib.swiftinterface -module-name lib
// Expected: the interface compiles
// Actual: error: unknown parameter name 'value'

import _Differentiation

public struct Model: Differentiable {
  @differentiable(reverse)
  public var weight: Float {
    didSet {}
  }
}

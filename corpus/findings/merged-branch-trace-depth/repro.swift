// swift-frontend -emit-module -primary-file repro.swift -module-name Lib -o part.swiftmodule && swift-frontend -merge-modules -emit-module part.swiftmodule -module-name Lib -o Lib.swiftmodule
// Expected: it compiles
// Actual: with assertions, the AST verifier says 'GenericTypeParamDecl has incorrect depth'

import _Differentiation

public protocol Model {}

extension Model {
  @differentiable(reverse)
  public func score<T: Differentiable>(_ x: T) -> Float {
    2
  }
}

// awk '/^\/\/--- /{f=$2} f{print >f}' repro.swift && swift-frontend -typecheck -emit-module-interface-path lib.swiftinterface -enable-library-evolution -swift-version 5 -module-name lib lib.swift && swiftc -c -I . main.swift
// Expected: it compiles
// Actual: error: expression is not differentiable

//--- lib.swift
import _Differentiation

public struct Model: Differentiable {
  @differentiable(reverse)
  public var weight: Float
}

//--- main.swift
import _Differentiation
import lib

@differentiable(reverse)
func weight(of model: Model) -> Float {
  model.weight
}

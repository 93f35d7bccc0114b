// awk '/^\/\/--- /{f=$2} f{print >f}' repro.swift && swift-frontend -typecheck -emit-module-interface-path lib.swiftinterface -enable-library-evolution -swift-version 5 -module-name lib lib.swift && swiftc -c -I . main.swift
// Expected: it compiles
// Actual: error: expression is not differentiable, as the requirement is not '@differentiable'

//--- lib.swift
import _Differentiation

public protocol Shape: Differentiable {
  @differentiable(reverse)
  var area: Float { get }
}

//--- main.swift
import _Differentiation
import lib

@differentiable(reverse)
func area<T: Shape>(of shape: T) -> Float {
  shape.area
}

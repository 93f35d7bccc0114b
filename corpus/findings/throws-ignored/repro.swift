// swiftc -typecheck repro.swift
// Expected error: referenced declaration 'square' could not be resolved
// Actual: 6.0.3 and 6.2.3 accept it

import _Differentiation

func square(_ x: Float) -> Float {
  x * x
}

@derivative(of: square)
func squareVJP(_ x: Float) throws -> (value: Float, pullback: (Float) -> Float) {
  (x * x, { 2 * x * $0 })
}

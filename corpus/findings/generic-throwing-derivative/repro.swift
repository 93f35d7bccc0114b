// swiftc -c repro.swift
// Expected: it compiles
// Actual: 6.0.3 with assertions fails an assertion in 'getTypeLowering'

import _Differentiation

func score<T>(_ x: T) throws -> Float {
  1
}

@derivative(of: score)
func scoreVJP<T: Differentiable>(_ x: T) throws -> (value: Float, pullback: (Float) -> T.TangentVector) {
  (1, { _ in .zero })
}

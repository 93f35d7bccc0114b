// swiftc -c repro.swift
// Expected: it compiles
// Actual: 6.0.3 fails an assertion in addAdjointValue

import _Differentiation

@differentiable(reverse where T: Differentiable)
func weights<T>(_ x: T) -> [Float] {
  let model: (input: T, weights: [Float], bias: Float) = (x, [1], 2)
  return model.weights
}

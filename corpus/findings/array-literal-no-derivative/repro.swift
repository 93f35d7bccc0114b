// swiftc -c repro.swift
// Expected: it compiles
// Actual: the compiler crashes in getAdjointProjection

import _Differentiation

struct Layer: Differentiable {
  var weight: Float
  @noDerivative var bias: Float
}

@differentiable(reverse)
func parameters(_ layer: inout Layer) -> [Float] {
  [layer.weight, layer.bias]
}

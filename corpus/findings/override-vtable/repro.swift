// swiftc repro.swift && ./repro
// Expected output: 3.0
// Actual: it prints garbage

import _Differentiation

class Layer: Differentiable {
  @differentiable(reverse)
  var weight: Float = 1

  @differentiable(reverse)
  func apply<T: Differentiable>(_ x: T) -> Float where T.TangentVector == Float {
    2 * weight
  }
}

class Tripler: Layer {
  @differentiable(reverse)
  override func apply<T: Differentiable>(_ x: T) -> Float where T.TangentVector == Float {
    3 * (self as Layer).weight
  }
}

func run(_ layer: Layer) -> Float {
  layer.apply(layer.weight)
}

print(gradient(at: Tripler() as Layer, of: run).weight)

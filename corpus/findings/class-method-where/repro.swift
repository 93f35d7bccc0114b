// swiftc -c repro.swift
// Expected: it compiles
// Actual: the compiler crashes; with assertions, "No tangent space for this type"

import _Differentiation

class Layer {
  @differentiable(reverse where T: Differentiable)
  func apply<T>(_ x: Float, _ y: T) -> Float { x }
}

@differentiable(reverse)
func run(_ layer: Layer, _ x: Float) -> Float {
  layer.apply(x, Float(2))
}

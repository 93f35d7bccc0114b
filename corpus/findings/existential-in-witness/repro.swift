// swiftc -c repro.swift
// Expected: it compiles
// Actual: the compiler crashes; with assertions, "All forward definitions of local archetypes should be resolved"

import _Differentiation

protocol Layer {
  @differentiable(reverse)
  func apply(_ x: Float, scale: Float) -> Float
}

@differentiable(reverse)
func run(_ layer: any Layer, _ x: Float) -> Float {
  layer.apply(x, scale: 2)
}

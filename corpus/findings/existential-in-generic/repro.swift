// swiftc -c repro.swift
// Expected: it compiles
// Actual: a cast to GenericTypeParamType fails on 6.0.3

import _Differentiation

protocol Layer {
  @differentiable(reverse)
  func apply(_ x: Float) -> Float
}

@differentiable(reverse)
func run<Context>(_ layer: any Layer, _ x: Float, in context: Context) -> Float {
  layer.apply(x)
}

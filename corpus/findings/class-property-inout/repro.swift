// swiftc -c repro.swift
// Expected: it compiles
// Actual: the compiler crashes in buildPullbackCall; 6.0.3 refuses it

import _Differentiation

class Model: Differentiable {
  @differentiable(reverse)
  var weight: Float

  init(weight: Float) {
    self.weight = weight
  }
}

func peek(_ x: inout Float) -> Float { x }

@differentiable(reverse)
func read(_ model: Model) -> Float {
  peek(&model.weight)
}

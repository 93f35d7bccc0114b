// swiftc repro.swift && ./repro
// Expected output: 3.0
// Actual: it prints 1.0

import _Differentiation

class Model: Differentiable {
  @differentiable(reverse)
  var weight: Float

  init(weight: Float) {
    self.weight = weight
  }
}

func tripled(_ model: Model) -> Float {
  model.weight *= 3
  return model.weight
}

print(gradient(at: Model(weight: 2), of: tripled).weight)

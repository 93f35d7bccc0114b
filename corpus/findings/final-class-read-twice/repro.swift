// swiftc repro.swift && ./repro
// Expected output: 4.0
// Actual: it prints 6.0

import _Differentiation

final class Model: Differentiable {
  var weight: Float

  init(weight: Float) {
    self.weight = weight
  }
}

func square(_ model: Model) -> Float {
  model.weight * model.weight
}

print(gradient(at: Model(weight: 2), of: square).weight)

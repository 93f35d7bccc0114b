// swiftc repro.swift && ./repro
// Expected output: 3.0
// Actual: it is refused, as "the corresponding class member is not '@differentiable'"

import _Differentiation

class Model: Differentiable {
  @differentiable(reverse)
  var weight: Float = 2

  @noDerivative
  var scale: Float = 3
}

func output(_ model: Model) -> Float {
  model.scale * model.weight
}

print(gradient(at: Model(), of: output).weight)

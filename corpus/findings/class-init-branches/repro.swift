// swiftc repro.swift && ./repro
// Expected output: 2.0
// Expected output: 2.0
// Actual: it prints 1.0 twice

import _Differentiation

class Model: Differentiable {
  @differentiable(reverse)
  var weight: Float

  init(weight: Float) {
    self.weight = weight
  }
}

func throughBranch(_ x: Float) -> Float {
  let model = x > 0 ? Model(weight: x) : Model(weight: 0)
  return x + model.weight
}

func throughOptional(_ model: Model?, _ x: Float) -> Float {
  x + model!.weight
}

print(gradient(at: 3, of: throughBranch))

let (model, x) = gradient(at: Model(weight: 3) as Model?, 3, of: throughOptional)
print((model.value ?? .zero).weight + x)

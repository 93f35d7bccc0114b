// swiftc repro.swift && ./repro
// Expected output: 0.0 1.0
// Actual: it prints 1.0 0.0

import _Differentiation

struct Layer: Differentiable {
  var weight: Float
}

struct Model: Differentiable {
  var bias: Float
  var layer: Layer
}

func weight(in model: Model, of layer: Layer) throws -> Float {
  layer.weight
}

func loss(_ model: Model) -> Float {
  try! weight(in: model, of: model.layer)
}

let slope = gradient(at: Model(bias: 2, layer: Layer(weight: 3)), of: loss)
print(slope.bias, slope.layer.weight)

// swiftc repro.swift && ./repro
// Expected output: 3.0 1.0
// Actual: it prints 6.0 1.0 on 6.3.1, and 21.0 1.0 before

import _Differentiation

final class Model: Differentiable {
  var weight: Float

  init(weight: Float) {
    self.weight = weight
  }
}

func total(_ models: [Model]) -> Float {
  var sum = models[1].weight
  var count = 0
  repeat {
    sum += models[0].weight
    count += 1
  } while count < 3
  return sum
}

let tangents = gradient(at: [Model(weight: 3), Model(weight: 5)], of: total)
print(tangents[0].weight, tangents[1].weight)

// swiftc repro.swift && ./repro
// Expected output: 0.0
// Actual: it prints garbage

import _Differentiation

class Weight: Differentiable {
  var value: Float

  init(_ value: Float) {
    self.value = value
  }
}

func fixedCost(_ weight: Weight?) -> Float {
  1
}

print(gradient(at: Weight(2), of: fixedCost as @differentiable(reverse) (Weight) -> Float).value)

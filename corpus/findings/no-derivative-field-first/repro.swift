// swiftc repro.swift && ./repro
// Expected output: 1.0
// Actual: the compiler crashes while it generates the pullback of the initializer

import _Differentiation

struct Sample: Differentiable {
  @noDerivative var weight: Float
  var value: Float
}

print(gradient(at: Float(2)) { Sample(weight: 1, value: $0).value })

// swiftc repro.swift && ./repro
// Expected output: 1.0
// Actual: error: 'Model.TangentVector' does not have a stored property named '_weight'

import _Differentiation

@propertyWrapper
struct Parameter: Differentiable {
  var wrappedValue: Float
}

struct Model: Differentiable {
  @Parameter var weight: Float
}

print(gradient(at: Float(3)) { Model(weight: $0).weight })

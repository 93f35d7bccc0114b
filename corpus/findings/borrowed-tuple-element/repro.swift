// swiftc repro.swift && ./repro
// Expected output: 1.0
// Actual: error: expression is not differentiable

import _Differentiation

func identity<T: Differentiable>(_ value: T) -> T {
  value
}

func first(_ x: Float) -> Float {
  let batch = (values: [x], count: 1)
  return identity(batch.values)[0]
}

print(gradient(at: 2, of: first))

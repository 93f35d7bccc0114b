// swiftc repro.swift && ./repro
// Expected output: 2.0
// Actual: error: expression is not differentiable

import _Differentiation

func first(_ values: borrowing [Float]) -> Float {
  values[0]
}

print(gradient(at: Float(3)) { 2 * first([$0]) })

// swiftc repro.swift && ./repro
// Expected output: 1.0
// Expected output: 1.0
// Actual: it prints 0.0 twice

import _Differentiation

func weights(_ weight: Float?) -> [Float] {
  [weight ?? 1]
}

func optionals<T: Differentiable>(_ x: T) -> [T?] {
  [x]
}

print(gradient(at: 2) { weights($0)[0] }.value!)
print(gradient(at: Float(2)) { optionals($0)[0]! })

// swiftc repro.swift && ./repro
// Expected output: 1.0
// Actual: it prints 0.0

import _Differentiation

func identity<T: Differentiable>(_ x: T) -> T {
  copy x
}

print(gradient(at: Float(2)) { identity($0) })

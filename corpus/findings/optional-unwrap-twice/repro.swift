// swiftc repro.swift && ./repro
// Expected output: 2.0
// Actual: 6.0.3 prints 1.0

import _Differentiation

func double(_ x: Float?) -> Float {
  x! + x!
}

print(gradient(at: 3, of: double).value!)

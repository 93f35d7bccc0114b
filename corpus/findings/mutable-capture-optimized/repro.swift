// swiftc -O repro.swift && ./repro
// Expected output: 1.0
// Actual: it prints 0.0

import _Differentiation

func identity(_ x: Float) -> Float {
  var value = x
  func current() -> Float {
    value
  }
  return current()
}

print(gradient(at: 2, of: identity))

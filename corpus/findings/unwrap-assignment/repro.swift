// swiftc repro.swift && ./repro
// Expected output: 1.0
// Actual: it prints 0.0

import _Differentiation

// Only 6.0.3 needs it to be generic, as it crashes on a 'Float?' here.
func replacing<T: Differentiable>(_ stored: T?, with value: T) -> T {
  var result = stored
  result! = value
  return result!
}

print(gradient(at: Float(2)) { replacing(3, with: $0) })

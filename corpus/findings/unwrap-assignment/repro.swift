// swiftc repro.swift && ./repro
// Expected output: 5.0
// Actual: it prints 1.0

import _Differentiation

func scaled(_ x: Float?) -> Float {
  var result = x
  result! *= 5
  return result!
}

print(gradient(at: 2, of: scaled).value!)

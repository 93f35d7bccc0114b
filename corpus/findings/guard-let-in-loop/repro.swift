// swiftc repro.swift && ./repro
// Expected output: 4.0
// Actual: 6.3.1 prints 0.0

import _Differentiation

func cappedSum(_ x: Float) -> Float {
  var total: Float = 0
  for _ in 0..<2 {
    let term = 2 * x
    if term > 100 {
      break
    }
    total += term
  }
  return total
}

print(gradient(at: 3, of: cappedSum))

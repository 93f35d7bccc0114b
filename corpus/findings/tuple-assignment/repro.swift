// swiftc repro.swift && ./repro
// Expected output: 2.0
// Actual: it prints 0.0

import _Differentiation

func multiples(_ x: Float) -> (Float, Float) {
  (2 * x, 3 * x)
}

func double(_ x: Float) -> Float {
  var pair = (x, x)
  pair = multiples(x)
  return pair.0
}

print(gradient(at: 5, of: double))

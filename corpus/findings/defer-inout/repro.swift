// swiftc repro.swift && ./repro
// Expected output: 2.0
// Actual: it prints 1.0

import _Differentiation

func double(_ x: inout Float) {
  defer { x *= 2 }
}

func doubled(_ x: Float) -> Float {
  var y = x
  double(&y)
  return y
}

print(gradient(at: 3, of: doubled))

// swiftc repro.swift && ./repro
// Expected output: 3.0
// Actual: it prints 1.0

import _Differentiation

func onceAndTwice(_ x: Float) throws -> (Float, Float) {
  (x, 2 * x)
}

func triple(_ x: Float) -> Float {
  let (once, twice) = try! onceAndTwice(x)
  return once + twice
}

print(gradient(at: 3, of: triple))

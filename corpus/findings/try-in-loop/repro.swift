// swiftc repro.swift && ./repro
// Expected output: 3.0
// Actual: the compiler fails the assertion 'hasValidInsertionPoint()'

import _Differentiation

func validated(_ x: Float) throws -> Float {
  x
}

func triple(_ x: Float) -> Float {
  var sum: Float = 0
  for _ in 0..<3 {
    sum += try! validated(x)
  }
  return sum
}

print(gradient(at: 2, of: triple))

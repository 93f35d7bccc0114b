// swiftc -O repro.swift && ./repro
// Expected output: 1.0
// Actual: the optimizer crashes

import _Differentiation

func validated(_ x: Float) throws -> Float {
  x
}

func unwrapped(_ x: Float) -> Float {
  (try? validated(x))!
}

print(gradient(at: 2, of: unwrapped))

// swiftc -swift-version 6 repro.swift && ./repro
// Expected output: 6.0
// Actual: 6.0.3 says that a '@differentiable' function can only be formed from a reference to a 'func'

import _Differentiation

func square(_ x: Float) -> Float {
  x * x
}

print(gradient(at: 3, of: square))

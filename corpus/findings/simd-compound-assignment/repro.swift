// swiftc repro.swift && ./repro
// Expected output: SIMD2<Float>(6.0, 0.0)
// Actual: error: expression is not differentiable

import _Differentiation

func firstSquare(_ x: SIMD2<Float>) -> Float {
  var squares = x
  squares *= x
  return squares[0]
}

print(gradient(at: SIMD2<Float>(3, 4)) { firstSquare($0) })

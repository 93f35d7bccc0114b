// swiftc -swift-version 6 repro.swift && ./repro
// Expected output: SIMD2<Float>(2.0, 0.0)
// Actual: 6.2.3 and 6.3.1 say that the protocol requirement is not '@differentiable'

import _Differentiation

func doubled(_ x: SIMD2<Float>) -> SIMD2<Float> {
  x + x
}

print(gradient(at: SIMD2<Float>(1, 2)) { doubled($0)[0] })

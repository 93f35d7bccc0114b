// swiftc repro.swift && ./repro
// Expected output: 6.0
// Actual: it prints garbage

import _Differentiation

func slope<T: Differentiable>(at x: T, of f: @differentiable(reverse) (T) -> Float) -> Float
where T.TangentVector == Float {
  gradient(at: x, of: f)
}

func square(_ x: Float) -> Float {
  x * x
}

print(slope(at: 3, of: square))

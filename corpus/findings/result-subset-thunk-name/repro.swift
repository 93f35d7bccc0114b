// swiftc repro.swift && ./repro
// Expected output: 2.0 3.0
// Actual: it prints 3.0 3.0

import _Differentiation

@differentiable(reverse)
func multiples(_ x: Float) -> (Float, Float) {
  (2 * x, 3 * x)
}

func double(_ x: Float) -> Float {
  multiples(x).0
}

func triple(_ x: Float) -> Float {
  multiples(x).1
}

print(gradient(at: 1, of: double), gradient(at: 1, of: triple))

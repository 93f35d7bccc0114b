// swiftc repro.swift && ./repro
// Expected output: 1.0
// Actual: the program dies of a segmentation fault; 6.0.3 and 6.2.3 fail an assertion

import _Differentiation

@differentiable(reverse)
func withHistory<T: Differentiable>(_ x: T) -> (T, [T]) {
  (x, [x])
}

func identity(_ x: Float) -> Float {
  withHistory(x).0
}

print(gradient(at: 3, of: identity))

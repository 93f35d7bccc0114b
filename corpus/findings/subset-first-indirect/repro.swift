// swiftc repro.swift && ./repro
// Expected output: 2.0
// Actual: on 6.3.1 the program dies of a segmentation fault; earlier versions fail in the thunk of the differential first

import _Differentiation

@differentiable(reverse)
func pair<T: Differentiable>(_ x: T, _ y: Float) -> (T, Float) {
  (x, y)
}

func product(_ x: Float) -> Float {
  let (a, b) = pair(x, 2)
  return a * b
}

print(gradient(at: 3, of: product))

// swiftc -Xfrontend -enable-experimental-forward-mode-differentiation repro.swift && ./repro
// Expected output: [1.0, 2.0]
// Actual: the compiler crashes

import _Differentiation

func onceAndTwice(_ x: Float) -> [Float] {
  [x, 2 * x]
}

print(derivative(at: 3, of: onceAndTwice))

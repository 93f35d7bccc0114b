// swiftc -Xfrontend -enable-experimental-forward-mode-differentiation repro.swift && ./repro
// Expected output: 6.0
// Actual: it prints 1.0

import _Differentiation

let factors: [Float] = [2, 3]

func scaled(_ x: Float) -> Float {
  factors.differentiableReduce(x) { $0 * $1 }
}

print(derivative(at: 5, of: scaled))

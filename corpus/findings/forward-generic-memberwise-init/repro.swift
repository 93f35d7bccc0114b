// swiftc -Xfrontend -sil-verify-all -Xfrontend -enable-experimental-forward-mode-differentiation repro.swift && ./repro
// Expected output: 1.0
// Actual: the verifier finds that the differential destroys a tangent twice

import _Differentiation

struct Box<T: Differentiable>: Differentiable {
  var value: T
}

func throughBox<T: Differentiable>(_ x: T) -> T {
  Box(value: x).value
}

print(derivative(at: Float(3)) { throughBox($0) })

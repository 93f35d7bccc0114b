// swiftc -Xfrontend -enable-experimental-forward-mode-differentiation repro.swift && ./repro
// Expected output: 1.0
// Actual: the compiler crashes

import _Differentiation

@differentiable(reverse where T: Differentiable)
func throughPair<T>(_ x: T) -> T {
  let pair: (T, Float) = (x, 6)
  return pair.0
}

print(derivative(at: Float(3)) { throughPair($0) })

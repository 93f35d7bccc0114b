// swiftc repro.swift && ./repro
// Expected output: 0.0
// Actual: error: cannot differentiate functions that have not been marked '@differentiable'

import _Differentiation

func passOn<T: Differentiable>(_ x: T, frozen: Bool) -> T {
  if frozen {
    return withoutDerivative(at: x)
  }
  return x
}

print(gradient(at: Float(2)) { passOn($0, frozen: true) })

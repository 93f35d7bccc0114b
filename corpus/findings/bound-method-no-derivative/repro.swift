// swiftc -c repro.swift
// Expected: it compiles
// Actual: the compiler crashes in the Differentiation pass

import _Differentiation

struct Scaler {
  func scale(_ x: Float, times count: Int) -> Float {
    x * Float(count)
  }
}

func scaling(by scaler: Scaler) -> @differentiable(reverse) (Float, @noDerivative Int) -> Float {
  scaler.scale
}

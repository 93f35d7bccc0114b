// swiftc -c repro.swift
// Expected: it compiles
// Actual: it is refused: generic requirements are not met: 'T == T.TangentVector'

import _Differentiation

@differentiable(reverse where T: Differentiable, T.TangentVector == T)
func identity<T>(_ x: T) -> T {
  x
}

@differentiable(reverse where T: Differentiable, T.TangentVector == T)
func outer<T>(_ x: T) -> T {
  func inner(_ y: T) -> T {
    identity(y)
  }
  return inner(x)
}

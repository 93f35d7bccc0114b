// swiftc -c repro.swift
// Expected: it compiles
// Actual: 6.0.3 fails the assertion "Adjoint buffer already exists"

import _Differentiation

@differentiable(reverse)
func fill<T: Differentiable>(_ current: T?, with value: T, keep: Bool) -> T? {
  if keep {
    return current
  }
  return value
}

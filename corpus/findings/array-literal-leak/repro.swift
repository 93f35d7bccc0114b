// swiftc -c repro.swift
// Expected: it compiles
// Actual: 6.0.3 and 6.2.3 fail the assertion "Leaks found!"

import _Differentiation

@differentiable(reverse)
func positives(_ x: Float) -> [Float] {
  if x > 0 {
    return [x]
  }
  return [0]
}

// swiftc -c repro.swift
// Expected: it compiles
// Actual: error: function is not differentiable

import _Differentiation

@differentiable(reverse)
func larger(_ a: Float, _ b: Float) -> Float {
  let best = a > b ? (value: a, index: 0) : (value: b, index: 1)
  return best.value
}

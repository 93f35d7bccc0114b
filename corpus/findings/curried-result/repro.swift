// swiftc -typecheck repro.swift
// Expected error: can only differentiate functions with results that conform to 'Differentiable'
// Actual: it is accepted

import _Differentiation

@differentiable(reverse)
func constant(_ x: Float) -> () -> Float {
  { x }
}

// swiftc -c repro.swift
// Expected: it compiles
// Actual: 6.0.3 says "function is not differentiable"

import _Differentiation

@differentiable(reverse)
func wrap(_ x: Float) -> Float? {
  x
}

// swiftc -c repro.swift
// Expected: it compiles
// Actual: error: function is not differentiable

import _Differentiation

@differentiable(reverse)
func choose<T: Differentiable>(_ a: T, _ b: T, first: Bool) -> T? {
  first ? a : b
}

// swiftc -c repro.swift
// Expected: it compiles
// Actual: an assertion about ownership fails in SILCloner

import _Differentiation

// No derivative flows through 'factor'.
@differentiable(reverse, wrt: x)
func scale(_ x: Float, by factor: borrowing Float) -> Float {
  x * (copy factor)
}

// swiftc -c repro.swift
// Expected: it compiles
// Actual: 6.0.3 and 6.2.3 fail the assertion "Parameter indices must not be empty"

import _Differentiation

@differentiable(reverse, wrt: nothing)
func one(_ nothing: Void) -> Float {
  1
}

// swiftc -c repro.swift
// Expected: it compiles
// Actual: the compiler crashes

import _Differentiation

@differentiable(reverse, wrt: point)
func stretch(_ point: inout (Float, Float)) {
  point.0 *= 2
}

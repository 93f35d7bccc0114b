// swiftc -c repro.swift
// Expected: it compiles
// Actual: the compiler crashes

import _Differentiation

func powers(_ x: Float) -> ((Float, Float), Float) {
  ((x, x * x), x * x * x)
}

@derivative(of: powers)
func powersVJP(_ x: Float) -> (value: ((Float, Float), Float), pullback: ((Float, Float), Float) -> Float) {
  (powers(x), { low, cube in low.0 + 2 * x * low.1 + 3 * x * x * cube })
}

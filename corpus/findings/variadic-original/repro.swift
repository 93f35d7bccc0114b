// swiftc -typecheck repro.swift
// Expected error: could not be resolved
// Actual: it is accepted, and SILGen then crashes

import _Differentiation

func first(_ values: Float...) -> Float {
  values[0]
}

@derivative(of: first)
func firstVJP(_ value: Float) -> (value: Float, pullback: (Float) -> Float) {
  (value, { $0 })
}

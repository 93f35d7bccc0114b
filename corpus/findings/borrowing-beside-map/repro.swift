// swiftc -c repro.swift
// Expected: it compiles
// Actual: an assertion fails: "reborrows not legal at this SIL stage"

import _Differentiation

func transformed(
  _ values: [Float],
  unused: borrowing Float,
  isEnabled: Bool,
  by transform: @escaping @differentiable(reverse) (Float) -> Float
) -> [Float] {
  if isEnabled {
    return values.differentiableMap(transform)
  }
  return values
}

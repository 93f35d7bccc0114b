// swiftc -c repro.swift
// Expected: it compiles
// Actual: the compiler crashes; 6.0.3 and 6.2.3 in forwardFunctionArgumentsConvertingOwnership

import _Differentiation

@differentiable(reverse)
func advanced(_ x: Float, by step: @differentiable(reverse) (inout Float) -> Float) -> Float {
  var state = x
  _ = step(&state)
  return state
}

// swiftc -c repro.swift
// Expected: it compiles
// Actual: the compiler crashes in the Differentiation pass

import _Differentiation

func log(_ value: Any) {}

@differentiable(reverse where Scale == Float)
func logged<Scale, Value: Differentiable>(_ scale: Scale, _ value: Value) -> Value {
  log(scale)
  return value
}

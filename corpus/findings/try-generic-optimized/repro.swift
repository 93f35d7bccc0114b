// swiftc -c -O repro.swift
// Expected: it compiles
// Actual: the optimizer crashes

import _Differentiation

func score<T: Differentiable>(_ x: T) throws -> Double? {
  2
}

@differentiable(reverse)
func forcedScore(_ x: Float) -> Double? {
  try! score(x)
}

// swiftc -c repro.swift
// Expected: it compiles
// Actual: with assertions, "SILGen should create differentiability witnesses"

import _Differentiation

func slope(at x: Float) -> Float {
  var factor: Float = 2
  factor += 1

  @differentiable(reverse)
  func scale(_ y: Float) -> Float {
    factor * y
  }

  return gradient(at: x, of: scale)
}

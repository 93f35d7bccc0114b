// swiftc -c -O repro.swift
// Expected: it compiles
// Actual: it is refused: missing return for differentiation

import _Differentiation

func scaled(_ x: Float) -> Float {
  var factor = 1
  factor += 1

  @differentiable(reverse)
  func scale(_ y: Float) -> Float {
    y * Float(factor)
  }
  return scale(x)
}

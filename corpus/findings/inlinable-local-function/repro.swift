// swiftc -c repro.swift
// Expected: it compiles
// Actual: error: differentiated functions in '@inlinable' functions must be marked '@differentiable'

import _Differentiation

@inlinable
@differentiable(reverse)
public func fourthPower(_ x: Float) -> Float {
  @differentiable(reverse)
  func square(_ y: Float) -> Float {
    y * y
  }
  return square(square(x))
}

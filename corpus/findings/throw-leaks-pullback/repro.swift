// swiftc -c -Xfrontend -sil-verify-all repro.swift
// Expected: it compiles
// Actual: the ownership verifier finds a leaked value in the VJP

import _Differentiation

struct Negative: Error {}

@differentiable(reverse)
func checkedSquare(_ x: Float) throws -> Float {
  let square = x * x
  if x < 0 { throw Negative() }
  return square
}

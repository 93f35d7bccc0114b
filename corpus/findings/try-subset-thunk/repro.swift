// swiftc -c -Xfrontend -sil-verify-all repro.swift
// Expected: it compiles
// Actual: the verifier says 'apply instruction cannot call function with error result'

import _Differentiation

@differentiable(reverse)
func product(_ x: Float, _ y: Float) throws -> Float {
  x * y
}

@differentiable(reverse)
func double(_ x: Float) -> Float {
  try! product(x, 2)
}

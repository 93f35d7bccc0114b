// swiftc -c -Xfrontend -sil-verify-all repro.swift
// Expected: it compiles
// Actual: the SIL verifier aborts on the type of the derivative

import _Differentiation

@differentiable(reverse)
func square(_ x: Float) -> sending Float {
  x * x
}

// swiftc -c -Xfrontend -sil-verify-all repro.swift
// Expected: it compiles
// Actual: the verifier aborts; before 6.3 it says "internal/private function cannot be serialized or serializable"

import _Differentiation

public class Model: Differentiable {
  @differentiable(reverse)
  public var weight: Float = 1
}

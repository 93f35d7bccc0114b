// swiftc -c -Xfrontend -sil-verify-none -Xfrontend -validate-tbd-against-ir=all repro.swift
// Expected: it compiles
// Actual: error: the symbols of the derivatives are in generated IR file, but not in TBD file

import _Differentiation

// With assertions, the SIL verifier stops at another bug first.
public final class Layer: Differentiable {
  var weight: Float

  @differentiable(reverse)
  public init(weight: Float) {
    self.weight = weight
  }
}

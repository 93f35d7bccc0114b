// swiftc -c -Xfrontend -sil-verify-all -Xfrontend -enable-experimental-forward-mode-differentiation repro.swift
// Expected: it compiles
// Actual: the verifier finds that the differential leaks the tangent of the argument

import _Differentiation

extension Float {
  @differentiable(reverse)
  init<T: Differentiable>(ignoring x: T) {
    self = 2
  }
}

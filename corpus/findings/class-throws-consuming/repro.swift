// swiftc -c -Xfrontend -sil-verify-all repro.swift
// Expected: it compiles
// Actual: the ownership verifier finds that the vtable thunk consumes the array twice

import _Differentiation

class Validator {
  @differentiable(reverse)
  func validated(_ values: __owned [Float]) throws -> [Float] {
    values
  }
}

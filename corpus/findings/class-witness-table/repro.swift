// swiftc -c -Xfrontend -sil-verify-all repro.swift
// Expected: it compiles
// Actual: the verifier aborts; on 6.2.3 it says that the witness table entry "must be ABI-compatible"

import _Differentiation

class Model: Differentiable {}

protocol Loss {
  @differentiable(reverse)
  func value(of model: Model) -> Float
}

struct ZeroLoss: Loss {
  func value(of model: Model) -> Float { 0 }
}

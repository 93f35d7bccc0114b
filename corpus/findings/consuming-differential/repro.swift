// swiftc -c -Xfrontend -sil-verify-all repro.swift
// Expected: it compiles
// Actual: SIL verification fails in the thunk of the differential

import _Differentiation

struct Layer: Differentiable {
  var bias: Float

  func output(_ input: consuming [Float]) -> Float {
    bias
  }

  @derivative(of: output)
  func jvpOutput(_ input: consuming [Float]) -> (
    value: Float,
    differential: (TangentVector, consuming [Float].TangentVector) -> Float
  ) {
    (bias, { layer, _ in layer.bias })
  }
}

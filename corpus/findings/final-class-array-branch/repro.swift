// swiftc -c -Xfrontend -sil-verify-all repro.swift
// Expected: it compiles
// Actual: the verifier says "memory is not initialized, but should be"

import _Differentiation

final class Model: Differentiable {
  var weights: [Float] = [1]
}

@differentiable(reverse)
func first(_ model: Model, enabled: Bool, frozen: Bool) -> Float {
  if enabled {
    return frozen ? 1 : model.weights[0]
  }
  return 0
}

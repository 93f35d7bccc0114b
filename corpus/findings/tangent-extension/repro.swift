// swiftc -typecheck repro.swift
// Expected: it compiles
// Actual: error: non-nominal type 'Model.TangentVector' cannot be extended

import _Differentiation

struct Model: Differentiable {
  var weight: Float
}

extension Model.TangentVector {
  var magnitude: Float {
    abs(weight)
  }
}

// swiftc repro.swift && ./repro
// Expected output: 0.0
// Actual: it prints garbage; 6.0.3 fails an assertion in SILGen

import _Differentiation

final class Weight: Differentiable {
  var value: Float

  init(_ value: Float) {
    self.value = value
  }
}

func fixedCost(_ weight: Weight?) -> Float {
  1
}

let narrowed: @differentiable(reverse) (Weight) -> Float = fixedCost
print(gradient(at: Weight(2), of: narrowed).value)

// swiftc -c -Xfrontend -sil-verify-all repro.swift
// Expected: it compiles
// Actual: SIL verification fails

import _Differentiation

extension Float {
  func sumAndProduct(with y: Float) -> (Float, Float) {
    (self + y, self * y)
  }

  @derivative(of: sumAndProduct)
  func sumAndProductVJP(with y: Float)
    -> (value: (Float, Float), pullback: (Float, Float) -> (Float, Float))
  {
    (sumAndProduct(with: y), { sum, product in (sum + product * y, sum + product * self) })
  }
}

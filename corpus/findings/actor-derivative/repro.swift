// swiftc -typecheck repro.swift
// Expected: it compiles
// Actual: 6.0.3 and 6.2.3 with assertions fail the assertion 'isConsistentAboutIsolation'

import _Differentiation

actor Model {
  func square(_ x: Float) -> Float {
    x * x
  }

  @derivative(of: square)
  func squareVJP(_ x: Float) -> (value: Float, pullback: (Float) -> Float) {
    (x * x, { 2 * x * $0 })
  }
}

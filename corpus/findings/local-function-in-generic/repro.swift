// swiftc -c repro.swift
// Expected: it compiles
// Actual: an assertion fails in the Differentiation pass

import _Differentiation

func outer<T>(_ value: T) {
  @differentiable(reverse)
  func unwrap(_ x: Float?) -> Float {
    x!
  }
}

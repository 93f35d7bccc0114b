// swiftc -c repro.swift
// Expected: it compiles
// Actual: the compiler crashes while it makes the subset thunk

import _Differentiation

class Box<T: Differentiable>: Differentiable {
  var value: T

  init(_ value: T) {
    self.value = value
  }
}

@differentiable(reverse)
func distance<T: Differentiable>(_ a: Box<T>, _ b: Box<T>, margin: Float) -> Float {
  margin
}

@differentiable(reverse)
func loss(_ a: Box<Float>, _ b: Box<Float>) -> Float {
  distance(a, b, margin: 1)
}

// swiftc -c repro.swift
// Expected: it compiles
// Actual: the compiler crashes in Differentiation

import _Differentiation

final class Box<T: Differentiable>: Differentiable {
  var value: T

  init(_ value: T) {
    self.value = value
  }
}

@differentiable(reverse)
func unbox(_ box: Box<Float>) -> Float {
  box.value
}

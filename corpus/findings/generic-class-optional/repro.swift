// swiftc -c repro.swift
// Expected: it compiles
// Actual: an assertion fails, in getAdjointValue on 6.2.3 and of isLoadableOrOpaque on 6.3.1; 6.0.3 refuses it

import _Differentiation

class Box<T: Differentiable>: Differentiable {
  var value: T

  init(_ value: T) {
    self.value = value
  }
}

@differentiable(reverse)
func wrap<T: Differentiable>(_ box: Box<T>) -> Box<T>? {
  box
}

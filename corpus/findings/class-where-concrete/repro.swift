// swiftc -c repro.swift
// Expected: it compiles
// Actual: it is refused, as "generic requirements are not met"

import _Differentiation

class Layer {
  @differentiable(reverse where T: Differentiable & Equatable)
  func apply<T>(_ x: T) -> T { x }
}

// swiftc -c repro.swift
// Expected: it compiles
// Actual: 6.2.3 aborts: "Invalid conformance in SIL cloner"

import _Differentiation

class Model: Differentiable {}

func load<T>() -> T { fatalError() }

@differentiable(reverse where T: Model)
func makeModel<T>(_ x: Float) -> T {
  load()
}

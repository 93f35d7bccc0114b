// swiftc -c repro.swift
// Expected: it compiles
// Actual: the SIL cloner aborts on 'makeModel' on 6.2.3, and on 'makeDouble' on 6.0.3

import _Differentiation

class Model: Differentiable {}

func load<T>() -> T { fatalError() }

@differentiable(reverse where T: Model)
func makeModel<T>(_ x: Float) -> T {
  load()
}

@differentiable(reverse where T == Double)
func makeDouble<Key, T>(_ x: Float, key: Key) -> T {
  load()
}

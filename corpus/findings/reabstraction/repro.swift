// swiftc -c repro.swift
// Expected: it compiles
// Actual: the compiler crashes in SILGen, while it emits a reabstraction thunk

import _Differentiation

func applyFirst(of operations: [@differentiable(reverse) (Float, Float) -> Float]) -> Float {
  operations[0](2, 3)
}

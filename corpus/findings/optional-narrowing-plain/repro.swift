// swiftc -c repro.swift
// Expected: it compiles
// Actual: 6.0.3 crashes in SILGen

import _Differentiation

func cost(_ value: Float?) -> Float {
  1
}

let narrowed: @differentiable(reverse) (Float) -> Float = cost

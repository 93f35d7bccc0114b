// swiftc -typecheck repro.swift
// Expected: it compiles
// Actual: 6.2.3 with assertions reports extraneous code '>.some(square)'

import _Differentiation

func square(_ x: Float) -> Float {
  x * x
}

let loss = Optional<@differentiable(reverse) (Float) -> Float>.some(square)

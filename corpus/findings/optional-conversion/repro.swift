// swiftc -typecheck repro.swift
// Expected: it compiles
// Actual: the type checker prints both types and crashes

import _Differentiation

func plain(_ loss: (@differentiable(reverse) (Float) -> Float)?) -> ((Float) -> Float)? {
  loss
}

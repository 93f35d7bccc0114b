// swiftc -c repro.swift
// Expected: it compiles
// Actual: SILGen crashes; with assertions, "Type does not have a tangent space?"

import _Differentiation

func register(_ function: @differentiable(reverse) (Float) -> (Float, Int)) {}

// swiftc -typecheck repro.swift
// Expected: it compiles, with a warning that asks for '@differentiable(reverse)'
// Actual: 6.2.3 with assertions refuses it with errors from the second parser

import _Differentiation

func minimize(_ loss: @differentiable (Float) -> Float) {}

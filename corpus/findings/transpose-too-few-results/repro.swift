// swiftc -typecheck repro.swift
// Expected error: referenced declaration 'double' could not be resolved
// Actual: the type checker crashes

import _Differentiation

func double(_ x: Float) -> Float {
  2 * x
}

@transpose(of: double, wrt: 0)
func doubleTranspose(_ seed: Float) {}

// swiftc -emit-module -module-name Library repro.swift
// Expected: it compiles
// Actual: 6.3.1 refuses it with 'missing return for differentiation'

import _Differentiation

public func square(_ x: Float) -> Float {
  x * x
}

@derivative(of: square)
public func squareJVP(_ x: Float) -> (value: Float, differential: (Float) -> Float) {
  (x * x, { 2 * x * $0 })
}

// swiftc -c -Xfrontend -validate-tbd-against-ir=all repro.swift
// Expected: it compiles
// Actual: the pullback of 'square' is 'in TBD file, but not in generated IR'

import _Differentiation

@inlinable
public func square(_ x: Float) -> Float {
  x * x
}

@derivative(of: square)
@inlinable
public func squareVJP(_ x: Float) -> (value: Float, pullback: (Float) -> Float) {
  (x * x, { 2 * x * $0 })
}

// swiftc -c repro.swift
// Expected: it compiles
// Actual: error: differentiated functions in '@inlinable' functions must be marked '@differentiable'

import _Differentiation

@differentiable(reverse)
public func identity<T: Differentiable>(_ x: T) -> T {
  x
}

@inlinable
public func activation() -> @differentiable(reverse) (Float) -> Float {
  identity
}

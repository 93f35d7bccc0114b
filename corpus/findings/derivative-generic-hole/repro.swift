// swiftc -typecheck repro.swift
// Expected error: does not conform to 'Differentiable'
// Actual: 6.2.3 and 6.3.1 crash, and 6.0.3 says that the type of the pullback does not match

import _Differentiation

func identity<T>(_ x: T) -> T {
  x
}

@derivative(of: identity, wrt: x)
func identityVJP<T>(_ x: T) -> (value: T, pullback: (T) -> T) {
  (x, { $0 })
}

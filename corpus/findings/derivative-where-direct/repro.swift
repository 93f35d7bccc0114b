// swiftc -c repro.swift
// Expected: it compiles
// Actual: the compiler crashes

import _Differentiation

func first<T>(_ x: T?) -> Float {
  1
}

@derivative(of: first)
func firstVJP<T>(_ x: T?) -> (value: Float, pullback: (Float) -> Optional<Float>.TangentVector)
where T == Float {
  (1, { _ in .zero })
}

// swiftc -c -Xfrontend -enable-experimental-forward-mode-differentiation repro.swift
// Expected: it compiles
// Actual: the compiler crashes; with assertions it says 'Tangent buffer should already exist'

import _Differentiation

func identity<T: Differentiable>(_ x: T) -> T {
  x
}

@differentiable(reverse)
func same(_ values: [Float]) -> [Float] {
  identity(values)
}

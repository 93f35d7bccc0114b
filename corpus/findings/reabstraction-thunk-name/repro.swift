// swiftc -c repro.swift
// Expected: it compiles
// Actual: 6.0.3 and 6.2.3 fail an assertion in getOrCreateFunction; 6.3.1 crashes in IR generation

import _Differentiation

protocol Layer: Differentiable {}

@differentiable(reverse)
func first<T: Differentiable>(_ x: T, _ y: Float) -> T {
  x
}

@differentiable(reverse)
func passValue<T: Differentiable>(_ x: T) -> T {
  first(x, 0)
}

@differentiable(reverse)
func passLayer<T: Layer>(_ x: T) -> T {
  first(x, 0)
}

// swiftc -c -Xfrontend -enable-experimental-forward-mode-differentiation repro.swift
// Expected: it compiles
// Actual: the compiler crashes

import _Differentiation

@differentiable(reverse)
func wrapped<T: Differentiable>(_ x: T) -> T? {
  x
}

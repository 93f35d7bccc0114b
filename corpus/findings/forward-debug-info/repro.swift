// swiftc -c -g -Xfrontend -enable-experimental-forward-mode-differentiation repro.swift
// Expected: it compiles
// Actual: 6.0.3 and 6.2.3 with assertions abort with 'Incorrect reconstructed type'; so does 6.3.1 with -Xfrontend -enable-round-trip-debug-types

import _Differentiation

@differentiable(reverse)
func square(_ x: Float) -> Float {
  x * x
}

// swiftc -c -Xfrontend -enable-experimental-forward-mode-differentiation repro.swift
// Expected: it compiles
// Actual: the compiler crashes on the getter of 'weight'

import _Differentiation

class Layer: Differentiable {
  @differentiable(reverse)
  var weight: Float = 1
}

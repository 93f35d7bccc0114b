// swiftc -c repro.swift
// Expected: it compiles
// Actual: 6.0.3 fails the assertion "!Src->getType().isAddress()"

import _Differentiation

@differentiable(reverse)
func first(_ values: [Float]?, reset: Bool) -> Float {
  var current = values
  if reset {
    current = [0]
  }
  return current![0]
}

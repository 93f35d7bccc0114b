// swiftc -c repro.swift
// Expected: it compiles
// Actual: 6.2.3 fails ownership verification, and 6.3.1 crashes in a later pass

import _Differentiation

@differentiable(reverse)
func pair(_ x: Float) -> [Float] {
  let values: [Float]? = [x, 2]
  return values!
}

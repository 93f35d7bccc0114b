// swiftc -c repro.swift
// Expected: it compiles
// Actual: 6.0.3 and 6.2.3 fail ownership verification: a leaked owned value

import _Differentiation

@differentiable(reverse)
func copies(of x: [Float]) -> ([Float], [Float], [Float]) {
  (x, x, x)
}

@differentiable(reverse)
func firstCopy(of x: [Float]) -> [Float] {
  copies(of: x).0
}

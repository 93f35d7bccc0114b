// swiftc -emit-module repro.swift
// Expected: it compiles
// Actual: an assertion of writeSILDifferentiabilityWitness fails

import _Differentiation

@differentiable(reverse)
public func counted(_ x: Float, calls: inout Int) -> Float {
  calls += 1
  return x
}

// swiftc -c repro.swift
// Expected: it compiles
// Actual: an assertion fails in runForSemanticMemberSetter

import _Differentiation

struct Segment: Differentiable {
  @differentiable(reverse)
  var ends: (Float, Float)
}

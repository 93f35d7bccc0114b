// swiftc -c -g -wmo repro.swift
// Expected: it compiles
// Actual: 6.0.3 fails the assertion sanityCheckCachedType

import _Differentiation

struct Box<T: Differentiable>: Differentiable {
  var value: T
}

@differentiable(reverse)
func replace<T: Differentiable>(_ box: Box<T>, with value: Float) -> Box<Float>
where T.TangentVector == Float {
  Box<Float>(value: value)
}

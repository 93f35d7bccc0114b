// swiftc -c repro.swift
// Expected: it compiles
// Actual: the assertion "If all generic parameters are concrete" fails

import _Differentiation

protocol Summable: Differentiable {
  @differentiable(reverse)
  func total() -> Float
}

extension SIMD2<Float>: Summable {
  func total() -> Float { self[0] + self[1] }
}

// swiftc -emit-module -Xfrontend -experimental-skip-non-inlinable-function-bodies-without-types repro.swift
// Expected: it compiles
// Actual: error: expression is not differentiable

import _Differentiation

@differentiable(reverse, wrt: fallback)
public func resolve(_ preset: Float?, fallback: Float) -> Float {
  preset ?? 2
}

@inlinable
@differentiable(reverse)
public func scale(_ factor: Float?, _ x: Float) -> Float {
  if let factor {
    return factor * x
  }
  return resolve(nil, fallback: x)
}

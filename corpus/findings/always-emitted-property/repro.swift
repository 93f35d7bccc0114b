// swiftc -c repro.swift
// Expected: it compiles
// Actual: error: either both or none of derivative and original function must have @alwaysEmitIntoClient attribute

import _Differentiation

extension Float {
  @_alwaysEmitIntoClient
  public var doubled: Float { 2 * self }

  @_alwaysEmitIntoClient
  @derivative(of: doubled)
  public func vjpDoubled() -> (value: Float, pullback: (Float) -> Float) {
    (doubled, { 2 * $0 })
  }
}

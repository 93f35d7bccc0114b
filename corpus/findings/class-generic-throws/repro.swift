// swiftc -c repro.swift
// Expected: it compiles
// Actual: SILGen crashes on the vtable thunk of the derivative

import _Differentiation

class Validator {
  @differentiable(reverse)
  func validated<T: Differentiable>(_ x: T) throws -> T {
    x
  }
}

// swiftc -c -Xfrontend -validate-tbd-against-ir=all repro.swift
// Expected: it compiles
// Actual: error: the symbol of the pullback is in generated IR file, but not in TBD file

import _Differentiation

@inlinable
public func prepare() {
  @differentiable(reverse)
  func identity(_ x: Float) -> Float {
    x
  }
}

// swiftc -c -enable-library-evolution -Xfrontend -validate-tbd-against-ir=all repro.swift
// Expected: it compiles
// Actual: error: the symbols of the derivatives are in generated IR file, but not in TBD file

import _Differentiation

public class Layer {
  @differentiable(reverse)
  public func output(_ x: Float) -> Float {
    x
  }
}

// swiftc -O -c repro.swift
// Expected: it compiles
// Actual: error: function has wrong linkage to be called from activation(); 6.0.3 says "function is not differentiable"

import _Differentiation

public enum Activation {
  @differentiable(reverse)
  public static func identity(_ x: Float) -> Float {
    x
  }
}

@inlinable
public func activation() -> @differentiable(reverse) (Float) -> Float {
  Activation.identity
}

// swiftc -c repro.swift
// Expected: it compiles
// Actual: error: opaque non-'@differentiable' function is not differentiable

import _Differentiation

public class Layer {
  @differentiable(reverse)
  public func output(_ x: Float) -> Float {
    x
  }
}

public class ScaledLayer: Layer {
  @inlinable
  @differentiable(reverse)
  public final func scaledOutput(_ x: Float) -> Float {
    2 * super.output(x)
  }
}

// swiftc -c repro.swift
// Expected: it compiles
// Actual: the compiler crashes in IR generation

import _Differentiation

@differentiable(reverse)
func doubled<T: Differentiable>(_ x: Float, tag: T) -> Float {
  @differentiable(reverse)
  func multiply(_ a: Float, _ b: Float) -> Float {
    // Makes the function generic, though its type does not mention T.
    _ = T.self
    return a * b
  }
  return multiply(2, x)
}

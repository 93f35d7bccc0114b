// swiftc -typecheck repro.swift
// Expected error: candidate is missing explicit '@differentiable(reverse
// Actual: 6.2.3 and 6.3.1 crash before they print that note

import _Differentiation

public protocol Layer {
  @differentiable(reverse)
  func apply<Context>(in context: Context, to input: some Differentiable) -> Float
}

public struct Constant: Layer {
  public func apply<Context>(in context: Context, to input: some Differentiable) -> Float {
    1
  }
}

// swiftc -c -enable-library-evolution repro.swift
// Expected: it compiles
// Actual: an assertion fails, on 6.0.3 for 'choose' and on 6.2.3 for 'wrapped'

import _Differentiation

public struct Length: Differentiable {
  public var meters: Float
}

@differentiable(reverse)
public func choose(_ first: Length, _ second: Length, isFirst: Bool) -> Length {
  isFirst ? first : second
}

@differentiable(reverse)
public func wrapped(_ length: Length) -> Length? {
  length
}

// swiftc -c -enable-library-evolution repro.swift
// Expected: it compiles
// Actual: 6.0.3 fails an assertion: "unexpected address-only type"

import _Differentiation

public struct Length: Differentiable {
  public var meters: Float
}

@differentiable(reverse)
public func choose(_ first: Length, _ second: Length, isFirst: Bool) -> Length {
  isFirst ? first : second
}

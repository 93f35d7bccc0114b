// swiftc -c -enable-library-evolution -Xfrontend -sil-verify-all repro.swift
// Expected: it compiles
// Actual: SIL verification fails: "cannot access storage of resilient struct"

import _Differentiation

@frozen
public struct Length: Differentiable {
  public var meters: Float

  public struct TangentVector: Differentiable, AdditiveArithmetic {
    public var meters: Float
  }

  public mutating func move(by offset: TangentVector) {
    meters += offset.meters
  }
}

@inlinable
@differentiable(reverse)
public func meters(of length: Length) -> Float {
  length.meters
}

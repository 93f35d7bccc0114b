// swiftc -c -enable-library-evolution -Xfrontend -sil-verify-all repro.swift
// Expected: it compiles
// Actual: SIL verification fails: a stack allocation is freed out of order

import _Differentiation

public struct Line {
  public var slope: Float

  public func value(at x: Float) -> Float {
    slope * x
  }
}

print(gradient(at: 2, of: Line(slope: 3).value))

// swiftc -c -enable-library-evolution repro.swift
// Expected: it compiles
// Actual: 6.2.3 and 6.3.1 crash in 'LinearMapInfo::getLinearMapType'

import _Differentiation

public enum Failure: Error {
  case negative
}

public func validated(_ x: Float) throws(Failure) -> Float {
  x
}

@differentiable(reverse)
public func forced(_ x: Float) -> Float {
  try! validated(x)
}

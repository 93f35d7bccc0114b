// swiftc -c -enable-library-evolution repro.swift
// Expected: it compiles
// Actual: 6.0.3 and 6.2.3 with assertions fail an assertion about the entry arguments in 'SILCloner'

import _Differentiation

public enum Failure: Error {
  case negative
}

@differentiable(reverse)
public func validated(_ x: Float) throws(Failure) -> Float {
  x
}

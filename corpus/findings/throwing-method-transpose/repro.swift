// swiftc -typecheck repro.swift
// Expected: it compiles
// Actual: 6.3.1 says that 'doubled' could not be resolved

import _Differentiation

extension Float {
  func doubled() throws -> Float {
    2 * self
  }

  @transpose(of: doubled, wrt: self)
  static func doubledTranspose(_ seed: Float) throws -> Float {
    2 * seed
  }
}

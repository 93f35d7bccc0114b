// swiftc -c -O -Xfrontend -sil-verify-all repro.swift
// Expected: it compiles
// Actual: the verifier finds an operand with incompatible ownership

import _Differentiation

func square(_ x: Float) throws -> Float {
  x * x
}

func area(_ side: Float) throws -> Float {
  try square(side)
}

@differentiable(reverse)
func loss(_ x: Float) -> Float {
  try! area(x)
}

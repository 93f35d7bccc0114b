// swiftc -c -Xfrontend -sil-verify-all repro.swift
// Expected: it compiles
// Actual: the verifier finds an operand with incompatible ownership

import _Differentiation

func plain(_ f: @escaping @differentiable(_linear) (Float) -> Float) -> (Float) -> Float {
  f
}

// swiftc -c -O -Xfrontend -sil-verify-all repro.swift
// Expected: it compiles
// Actual: 6.0.3 fails SIL verification after SILCombine

import _Differentiation

func constant<T: Differentiable>(_ x: T) -> Float {
  1
}

print(gradient(at: Float(2), of: constant))

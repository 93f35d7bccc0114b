// swiftc -c -Xfrontend -sil-verify-all repro.swift
// Expected: it compiles
// Actual: SIL verification fails: a store-borrow location is written; 6.0.3 crashes earlier in SILGen

import _Differentiation

func cost(_ values: [Float]?) -> Float {
  1
}

let narrowed: @differentiable(reverse) ([Float]) -> Float = cost

// swiftc -c -Xfrontend -sil-verify-all repro.swift
// Expected: it compiles
// Actual: SIL verification fails: "function_ref inside fragile function cannot reference a private or hidden symbol"

import _Differentiation

// The order of the two functions matters.
@inlinable
@differentiable(reverse)
public func double(_ x: Float) -> Float {
  2 * x
}

@differentiable(reverse)
public func triple(_ x: Float) -> Float {
  3 * x
}

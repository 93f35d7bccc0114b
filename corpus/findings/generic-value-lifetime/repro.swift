// swiftc -c -O repro.swift
// Expected: it compiles
// Actual: 6.3.1 reports a leaked owned value; with -Xfrontend -sil-verify-all, a use outside its lifetime

import _Differentiation

func apply(_ f: @escaping @differentiable(reverse) (Float) -> Float, to x: Float?) -> Float {
  if let x {
    return f(x)
  }
  return 0
}

@differentiable(reverse, wrt: x)
func scaled(_ x: Float?, by factor: Float) -> Float {
  apply({ $0 * factor }, to: x)
}

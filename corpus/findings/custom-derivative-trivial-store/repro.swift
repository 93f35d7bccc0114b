// swiftc -c -Xfrontend -sil-verify-all repro.swift
// Expected: it compiles
// Actual: SIL verification fails: 'store [init]' of a trivial type

import _Differentiation

class Node: Differentiable {}

struct Graph: Differentiable {
  func root<T: Node>() -> T? {
    nil
  }

  @derivative(of: root)
  func rootVJP<T: Node>() -> (value: T?, pullback: (Optional<T>.TangentVector) -> TangentVector) {
    (nil, { _ in .zero })
  }
}

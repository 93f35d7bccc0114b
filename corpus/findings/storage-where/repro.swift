// swiftc -typecheck repro.swift
// Expected error: attribute on protocol requirement cannot specify 'where' clause
// Actual: it is accepted

import _Differentiation

protocol Table {
  @differentiable(reverse where Key: Differentiable)
  subscript<Key>(key: Key) -> Float { get }
}

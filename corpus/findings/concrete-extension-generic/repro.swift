// swiftc -c repro.swift
// Expected: it compiles
// Actual: 6.0.3 and 6.2.3 fail an assertion in initSwiftType; 6.3.1 has no assertions

import _Differentiation

extension Array where Element == Float {
  @differentiable(reverse, wrt: (x, y))
  func choose<T: Differentiable>(_ x: T, _ y: T) -> T {
    isEmpty ? x : y
  }
}

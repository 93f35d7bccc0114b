// swiftc -c repro.swift
// Expected: it compiles
// Actual: it is refused: cannot differentiate through a non-differentiable result

import _Differentiation

@differentiable(reverse where T: Differentiable)
func overwrite<T>(_ x: inout T, with y: T) {
  x = y
}

@differentiable(reverse where T: Differentiable)
func second<T>(_ x: T, _ y: T) -> T {
  var result = x
  overwrite(&result, with: y)
  return result
}

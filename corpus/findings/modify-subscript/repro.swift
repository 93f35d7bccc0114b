// swiftc -c repro.swift
// Expected: it compiles
// Actual: the compiler crashes while it generates the pullback

import _Differentiation

struct Cell: Differentiable {
  var value: Float

  subscript(position: Float) -> Float {
    get { value }
    _modify { yield &value }
  }
}

@differentiable(reverse)
func overwrite(_ x: Float) -> Float {
  var cell = Cell(value: 0)
  cell[x] = 2
  return cell.value
}

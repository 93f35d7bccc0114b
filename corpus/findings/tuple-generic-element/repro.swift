// swiftc -c repro.swift
// Expected: it compiles
// Actual: the compiler crashes in the Differentiation pass

import _Differentiation

@differentiable(reverse)
func value<Tag>(_ x: Float, tag: Tag) -> Float {
  let tagged = (x, tag, x)
  return tagged.0
}

// swiftc -c repro.swift
// Expected: it compiles
// Actual: the compiler crashes in the Differentiation pass

import _Differentiation

@differentiable(reverse where T == Float)
func first<T>(of values: [T]) -> T {
  values[0]
}

// swiftc -c repro.swift
// Expected: it compiles
// Actual: the compiler crashes in buildSILFunctionThunkType

import _Differentiation

@differentiable(reverse)
func second<T: Differentiable>(_ x: Float, _ y: T) -> T {
  y
}

func selector<T: Differentiable>(for type: T.Type)
  -> @differentiable(reverse) (@noDerivative Float, T) -> T
{
  second
}

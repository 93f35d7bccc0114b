// swiftc -c repro.swift
// Expected: it compiles
// Actual: SILGen crashes

import _Differentiation

func erased(_ f: @escaping @differentiable(_linear) (Float) -> Float) -> Any {
  f
}

// swiftc -c -g repro.swift
// Expected: it compiles
// Actual: the compiler crashes in IR generation

import _Differentiation

func register(_ block: @escaping @convention(block) @differentiable(reverse) (Float) -> Float) {}

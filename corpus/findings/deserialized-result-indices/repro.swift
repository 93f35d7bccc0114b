// awk '/^\/\/--- /{f=$2} f{print >f}' repro.swift && swiftc -emit-module lib.swift && swiftc -c -I . main.swift
// Expected: it compiles
// Actual: the compiler crashes while it reads the default argument from the module

//--- lib.swift
import _Differentiation

@differentiable(reverse)
public func powers(_ x: Float) -> (Float, Float, Float) {
  (x, x * x, x * x * x)
}

public func fit(basis: @differentiable(reverse) (Float) -> (Float, Float, Float) = powers) {}

//--- main.swift
import lib

fit()

// swiftc -c repro.swift
// Expected: it compiles
// Actual: 6.0.3 and 6.2.3 fail the assertion "Expected an address type"

import _Differentiation

func minimize(_ loss: (@differentiable(reverse) (SIMD4<Double>?) -> Float)?) {}

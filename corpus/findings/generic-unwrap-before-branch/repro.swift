// swiftc repro.swift && ./repro
// Expected output: 1.0
// Actual: it prints 0.0

import _Differentiation

func first<T: Differentiable>(_ a: T, _ b: T) -> T {
  a
}

func firstUnwrapped<T: Differentiable>(_ a: T?, _ b: T?) -> T {
  first(a!, b!)
}

let x: Float? = 2
print(gradient(at: x) { firstUnwrapped($0, 3) }.value!)

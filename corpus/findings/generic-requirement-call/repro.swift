// swiftc repro.swift && ./repro
// Expected output: 1.0
// Actual: the program dies of SIGSEGV

import _Differentiation

protocol Layer {
  @differentiable(reverse)
  func apply<T: Differentiable>(_ x: T) -> T
}

struct Identity: Layer {
  func apply<T: Differentiable>(_ x: T) -> T { x }
}

func run<L: Layer>(_ layer: L, _ x: Float) -> Float {
  layer.apply(x)
}

print(gradient(at: 2) { run(Identity(), $0) })

// swiftc repro.swift && ./repro
// Expected output: 10.0
// Actual: the program dies of SIGSEGV on 6.3.1; with assertions, "method does not appear in the class's vtable"

import _Differentiation

class Layer {
  func apply(_ x: Float) -> Float { x }
}

extension Layer {
  @derivative(of: apply)
  func applyDerivative(_ x: Float) -> (value: Float, pullback: (Float) -> Float) {
    (apply(x), { 10 * $0 })
  }
}

func run(_ layer: Layer, _ x: Float) -> Float {
  layer.apply(x)
}

print(gradient(at: 2) { run(Layer(), $0) })

// swiftc repro.swift && ./repro
// Expected output: (2.0, 0.0)
// Actual: it prints (0.0, 2.0)

import _Differentiation

extension Float {
  func doubled<T: Differentiable>(ignoring other: T) -> Float where T.TangentVector == Float {
    2 * self
  }

  @derivative(of: doubled)
  func doubledVJP<T: Differentiable>(ignoring other: T)
    -> (value: Float, pullback: (Float) -> (Float, T.TangentVector))
  where T.TangentVector == Float {
    (doubled(ignoring: other), { seed in (2 * seed, 0) })
  }
}

print(gradient(at: Float(3), Float(5)) { x, y in x.doubled(ignoring: y) })

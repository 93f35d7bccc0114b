// swiftc repro.swift && ./repro
// Expected output: (3.0, 2.0)
// Actual: it prints (2.0, 3.0)

import _Differentiation

extension Float {
  mutating func addProduct(of a: Float, and b: Float) {
    self += a * b
  }

  @derivative(of: addProduct(of:and:))
  mutating func addProductVJP(of a: Float, and b: Float)
    -> (value: Void, pullback: (inout Float) -> (Float, Float))
  {
    addProduct(of: a, and: b)
    return ((), { seed in (seed * b, seed * a) })
  }
}

func product(_ a: Float, _ b: Float) -> Float {
  var sum: Float = 0
  sum.addProduct(of: a, and: b)
  return sum
}

print(gradient(at: 2, 3, of: product))

// swiftc repro.swift && ./repro
// Expected output: 4.0
// Actual: it prints 0.0 on 6.3.1; with assertions, the compiler crashes in SILGen

import _Differentiation

protocol Shape: Differentiable {
  @differentiable(reverse)
  mutating func area() -> Float
}

struct Square: Shape {
  var side: Float

  func area() -> Float { side * side }
}

func measure<T: Shape>(_ shape: T) -> Float {
  var shape = shape
  return shape.area()
}

print(gradient(at: Square(side: 2), of: measure).side)

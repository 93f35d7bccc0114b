// swiftc repro.swift && ./repro
// Expected output: 4.0
// Actual: the compiler crashes; with assertions, "method does not appear in the class's vtable"

import _Differentiation

protocol Shape: Differentiable {
  @differentiable(reverse)
  var area: Float { get }
}

class Square: Shape {
  @differentiable(reverse)
  var side: Float = 2

  var area: Float { side * side }
}

func measure<T: Shape>(_ shape: T) -> Float {
  shape.area
}

print(gradient(at: Square(), of: measure).side)

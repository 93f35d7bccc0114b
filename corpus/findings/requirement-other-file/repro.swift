// awk '/^\/\/--- /{f=$2} f{print >f}' repro.swift && swiftc shape.swift main.swift -o main && ./main
// Expected output: 4.0
// Actual: the program dies of SIGSEGV

//--- shape.swift
import _Differentiation

protocol Shape: Differentiable {
  @differentiable(reverse)
  var perimeter: Float { get }

  @differentiable(reverse)
  func area() -> Float
}

extension Float: Shape {
  var perimeter: Float { 4 * self }

  func area() -> Float { self * self }
}

//--- main.swift
import _Differentiation

func cost<T: Shape>(_ shape: T) -> Float {
  shape.area()
}

print(gradient(at: Float(2), of: cost))

// swiftc repro.swift && ./repro
// Expected output: 1.0
// Actual: 6.3.1 prints 0.0; with assertions, "Adjoint of `TupleInst` cannot be of kind `AddElement`"

import _Differentiation

struct Point: Differentiable {
  var x: Float
  var y: Float
}

func abscissa(_ x: Float) -> Float {
  let tagged = (Point(x: x, y: 2), 1)
  return tagged.0.x
}

print(gradient(at: 2, of: abscissa))

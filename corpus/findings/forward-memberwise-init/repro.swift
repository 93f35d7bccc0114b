// swiftc -Xfrontend -enable-experimental-forward-mode-differentiation repro.swift && ./repro
// Expected output: TangentVector(x: 0.0, y: 1.0)
// Actual: the compiler crashes

import _Differentiation

struct Point: Differentiable {
  var x: Float
  var y: Float
}

func onVerticalLine(_ y: Float) -> Point {
  Point(x: 2, y: y)
}

print(derivative(at: 3, of: onVerticalLine))

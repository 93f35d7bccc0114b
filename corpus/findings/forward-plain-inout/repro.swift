// swiftc -Xfrontend -enable-experimental-forward-mode-differentiation repro.swift && ./repro
// Expected output: 2.0
// Actual: the compiler crashes

import _Differentiation

func double(_ x: inout Float, calls: inout Int) {
  x = 2 * x
  calls += 1
}

func doubled(_ x: Float) -> Float {
  var result = x
  var calls = 0
  double(&result, calls: &calls)
  return result
}

print(derivative(at: 3, of: doubled))

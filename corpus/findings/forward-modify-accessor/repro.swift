// swiftc -Xfrontend -enable-experimental-forward-mode-differentiation repro.swift && ./repro
// Expected output: 6.0
// Actual: the compiler crashes

import _Differentiation

extension Float {
  var value: Float {
    get { self }
    _modify { yield &self }
  }
}

func square(_ x: Float) -> Float {
  var result = x
  result.value *= x
  return result
}

print(derivative(at: 3, of: square))

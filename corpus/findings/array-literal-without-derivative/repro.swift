// swiftc repro.swift && ./repro
// Expected output: 1.0
// Actual: error: expression is not differentiable

import _Differentiation

func sum(_ x: Float) -> Float {
  let terms = [x, withoutDerivative(at: x)]
  return terms[0] + terms[1]
}

print(gradient(at: 2, of: sum))

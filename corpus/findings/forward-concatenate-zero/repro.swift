// swiftc -Xfrontend -enable-experimental-forward-mode-differentiation repro.swift && ./repro
// Expected output: 1.0
// Actual: it traps, as a tangent vector has an invalid count

import _Differentiation

let padding: [Float] = [0]

func firstOfPadded(_ x: Float) -> Float {
  let padded = [Float](repeating: x, count: 1) + padding
  return padded[0]
}

print(derivative(at: 2, of: firstOfPadded))

// swiftc repro.swift && ./repro
// Expected output: 2.0
// Actual: 6.0.3 prints 1.0

import _Differentiation

func corner(_ x: Float) -> (Float, Float) {
  if x < 0 {
    return (0, 0)
  }
  return (x, x)
}

func distance(_ x: Float) -> Float {
  let (across, up) = corner(x)
  return across + up
}

print(gradient(at: 3, of: distance))

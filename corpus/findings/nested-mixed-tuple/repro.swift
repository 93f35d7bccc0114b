// swiftc repro.swift && ./repro
// Expected output: (1.0, 0.0)
// Actual: it prints (0.0, 1.0)

import _Differentiation

func first(_ x: Float, _ y: Float) -> Float {
  var tagged = (1, (x, y))
  tagged.0 += 1
  return tagged.1.0
}

print(gradient(at: 2, 3, of: first))

// swiftc repro.swift && ./repro
// Expected output: 1.0
// Actual: the pullback traps with "Index out of range"

import _Differentiation

struct Tracker: Differentiable {
  var position: Float
  var history: [Float]
}

func finalPosition(_ x: Float) -> Float {
  var tracker = Tracker(position: x, history: [])
  tracker.history.append(x)
  return tracker.position
}

print(gradient(at: 2, of: finalPosition))

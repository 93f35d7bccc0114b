// swiftc repro.swift && ./repro
// Expected output: 2.0
// Actual: the compiler crashes; the SIL verifier says "instruction isn't dominated by its operand"

import _Differentiation

struct Gauge: Differentiable {
  var observed: Float {
    didSet {}
  }

  var level: Float {
    get { observed }
    _modify { yield &observed }
  }
}

func double(_ x: Float) -> Float {
  var gauge = Gauge(observed: x)
  gauge.level += x
  return gauge.observed
}

print(gradient(at: 3, of: double))

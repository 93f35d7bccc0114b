// swiftc -O repro.swift && ./repro && ./repro && ./repro && ./repro && ./repro && ./repro && ./repro && ./repro
// Expected output: 300.0
// Actual: on 6.2.3 about every second run dies of a segmentation fault, so it is run eight times

import _Differentiation

struct Model: Differentiable {
  var weight: Float
}

@differentiable(reverse)
func term(_ model: Model) -> Float {
  3 * model.weight
}

@differentiable(reverse)
func total(_ model: Model) -> Float {
  var sum: Float = 0
  var remaining = 100
  repeat {
    // This branch keeps out another bug, of 'repeat' loops before 6.3.
    if true {}
    sum += term(model)
    remaining -= 1
  } while remaining > 0
  return sum
}

print(gradient(at: Model(weight: 2), of: total).weight)

// swiftc repro.swift && ./repro
// Expected output: 4.0 4.0
// Actual: the program dies of a segmentation fault

import _Differentiation

func square(_ x: Float) async -> Float {
  x * x
}

// No differential operator takes an async function, so this takes the VJP out of the function value.
struct Whole {
  var function: @differentiable(reverse) (Float) async -> Float
}

struct Parts {
  var original, jvp: () -> Void
  var vjp: (Float) async -> (Float, (Float) -> Float)
}

let vjp = unsafeBitCast(Whole(function: square), to: Parts.self).vjp
let (value, pullback) = await vjp(2)
print(value, pullback(1))

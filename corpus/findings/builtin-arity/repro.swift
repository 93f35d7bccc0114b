// swiftc -Xfrontend -enable-builtin-module repro.swift && ./repro
// Expected output: (1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0)
// Actual: the type checker crashes

import Builtin
import _Differentiation

typealias OfSeven = @differentiable(reverse) (Float, Float, Float, Float, Float, Float, Float) -> Float

let firstPlusLast: OfSeven = { first, _, _, _, _, _, last in first + last }
let x: Float = 2
let (_, pullback) = Builtin.applyDerivative_vjp_arity7(firstPlusLast, x, x, x, x, x, x, x)
print(pullback(1))

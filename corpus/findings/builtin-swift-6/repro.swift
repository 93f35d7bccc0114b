// swiftc -swift-version 6 -Xfrontend -enable-builtin-module repro.swift && ./repro
// Expected output: 9.0 6.0
// Actual: SILGen crashes

import Builtin
import _Differentiation

let square: @differentiable(reverse) (Float) -> Float = { $0 * $0 }
let (value, pullback) = Builtin.applyDerivative_vjp(square, Float(3))
print(value, pullback(1))

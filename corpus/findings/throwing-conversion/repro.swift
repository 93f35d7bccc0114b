// swiftc repro.swift && ./repro
// Expected output: 6.0
// Actual: 6.0.3 and 6.2.3 abort with 'do not know how to handle this incoming bb argument'

import _Differentiation

func square(_ x: Float) throws -> Float {
  x * x
}

print(gradient(at: 3) { try! square($0) })

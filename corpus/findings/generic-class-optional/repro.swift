// swiftc -enable-library-evolution repro.swift && ./repro
// Expected output: 1.0
// Actual: 6.3.1 prints 0.0; on 6.2.3 an assertion of the pullback cloner fails

import _Differentiation

public struct Point: Differentiable {
  public var x: Float
}

func roundTrip(_ x: Float) -> Float {
  (Point(x: x) as Point?)!.x
}

print(gradient(at: 2, of: roundTrip))

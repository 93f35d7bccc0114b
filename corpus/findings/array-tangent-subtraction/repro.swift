// swiftc repro.swift && ./repro
// Expected output: [-1.0]
// Actual: 6.0.3 and 6.2.3 print [1.0]

import _Differentiation

func first(_ values: [Float]) -> Float {
  values[0]
}

let ascent = gradient(at: [2], of: first)
print(.zero - ascent)

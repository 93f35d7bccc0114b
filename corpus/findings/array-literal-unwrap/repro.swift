// swiftc repro.swift && ./repro
// Expected output: 2.0
// Actual: 6.0.3 and 6.2.3 print 0.0

import _Differentiation

func secondFeature(_ x: Float) -> Float {
  let features = [x, 2 * x, x > 0 ? 1 : 0]
  return features[1]
}

print(gradient(at: 3, of: secondFeature))

// swiftc -Xfrontend -enable-experimental-forward-mode-differentiation repro.swift && ./repro
// Expected output: 1.0
// Actual: 6.0.3 and 6.2.3 with assertions fail an assertion in 'createAllocStack'

import _Differentiation

func first(_ triple: (Float, Float, Float)) -> Float {
  triple.0
}

func padded(_ x: Float) -> Float {
  first((x, 2, 4))
}

print(derivative(at: 3, of: padded))

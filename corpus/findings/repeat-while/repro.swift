// swiftc repro.swift && ./repro
// Expected output: 4.0
// Actual: 6.0.3 and 6.2.3 print 5.0

import _Differentiation

func quadruple(_ x: Float) -> Float {
  var result = x
  var doublings = 0
  repeat {
    result += result
    doublings += 1
  } while doublings < 2
  return result
}

print(gradient(at: 3, of: quadruple))

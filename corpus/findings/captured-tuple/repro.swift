// swiftc repro.swift && ./repro
// Expected output: (3.0, 2.0)
// Actual: the compiler crashes; with assertions, in getOrCreateReabstractionThunk

import _Differentiation

func area(_ width: Float, _ height: Float) -> Float {
  let size = (width, height)
  func product() -> Float {
    size.0 * size.1
  }
  return product()
}

print(gradient(at: 2, 3, of: area))

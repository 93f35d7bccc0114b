// swiftc repro.swift && ./repro
// Expected output: 3.0
// Expected output: 2.0
// Actual: the program dies of a segmentation fault

import _Differentiation

struct Layer<Size> {
  var activation: @differentiable(reverse) (Float) -> Float
  var size: Size
}

let layers = [Layer(activation: { 2 * $0 }, size: 7), Layer(activation: { 3 * $0 }, size: 8)]
for layer in layers.reversed() {
  print(gradient(at: 1, of: layer.activation))
}

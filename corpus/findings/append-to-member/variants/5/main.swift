import _Differentiation
func f(_ x: Float) -> Float {
  var y: [Float?] = [x, 2]
  if let z = y[0] { y.append(2) } else { return y[0]! }
  return 2
}
print(gradient(at: Float(2), of: f))  // expected: 0.0

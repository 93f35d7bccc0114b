import _Differentiation
func f(_ x: Float) -> Float {
  var y: Float = 0
  for z in 0..<2 {
    var a = 2 * x
    if 100 < a { break }
    y += a
  }
  return y
}
print(gradient(at: Float(3), of: f))  // expected: 4.0

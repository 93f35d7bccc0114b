import _Differentiation
func f(_ x: Float) -> Float {
  var y = x
  var z = 2; repeat { z -= 1; if true {}; y += 2 + x } while z > 0
  return y
}
print(gradient(at: Float(2), of: f))  // expected: 3.0

import _Differentiation
func f(_ x: Float) -> Float {
  var y: [Float] = [7, x, 2]
  var z = 2; repeat { z -= 1; y.append(y[0]) } while z > 0
  return y[0]
}
print(gradient(at: Float(2), of: f))  // expected: 0.0

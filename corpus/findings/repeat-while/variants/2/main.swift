import _Differentiation
func f(_ x: [Float]) -> Float {
  var y = x[1]
  var z = withoutDerivative(at: x.count); repeat { z -= 1; y = x[0] } while z > 0
  return y
}
do { let d = gradient(at: [2, 2] as [Float], of: f); print(d[0], d[1]) }  // expected: 1.0 0.0

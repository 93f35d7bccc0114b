import _Differentiation
func f(_ x: Float, _ y: Float) -> (Float, Float) { (x, y) }
func g(_ x: Float, _ y: Float) -> Float {
  var z: (Float, Float) = (2, x)
  let a = f(x, y)
  z = a
  return z.0
}
do { let d = gradient(at: Float(2), Float(2), of: g); print(d.0, d.1) }  // expected: 1.0 0.0

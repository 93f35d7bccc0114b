import _Differentiation
func f(_ x: Float, _ y: Float) -> Float {
  let u: [@differentiable(reverse) (Float, Float) -> Float] = [{ (z: Float, a: Float) -> Float in (z < 5.25) ? ((-1.25 < z) ? z : a) : 4 * a + z }, { (b: Float, c: Float) -> Float in 7 * c + -2 * b }]
  let v = (0.75 < x) ? x : y
  let w = u[1](v, x)
  return w
}
do {
  let (value, back) = valueWithPullback(at: Float(2), Float(3), of: f)
  let d = back(3)
  print(value, d.0, d.1)
}  // expected: 10.0 15.0 0.0

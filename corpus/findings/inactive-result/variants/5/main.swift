import _Differentiation
func g(_ x: Float) -> Float {
  func f() -> ((Float, Float, Float), (Float, Float, Float), (Float, Float, Float)) { ((2, 2, 2), (x, 2, x), (x, 2, 2)) }
  let (y, z, a) = f()
  return a.0
}
print(gradient(at: Float(5), of: g))  // expected: 1.0

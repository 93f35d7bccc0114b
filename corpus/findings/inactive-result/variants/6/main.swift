import _Differentiation
func g(_ x: Float) -> Float {
  func f() -> (Float, Float, Float) { (x, x, 2) }
  let (y, z, a) = f()
  return a + z
}
print(gradient(at: Float(5), of: g))  // expected: 1.0

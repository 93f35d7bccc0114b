import _Differentiation
func f(_ x: Float) -> (Float, Float, Float) {
  if 3 < 3 { return (2, 2, 2) }
  let y: (Float, Float, Float) = (x, 2, x)
  return y
}
func g(_ x: Float) -> Float { let (y, z, a) = f(x); return y + a }
print(gradient(at: Float(3), of: g))  // expected: 2.0

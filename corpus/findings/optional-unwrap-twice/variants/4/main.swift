import _Differentiation
func f(_ x: Float?) -> Float {
  guard let y = x else { return 2 }
  guard let z = x else { return y }
  return z
}
do { let d = gradient(at: 2 as Float?, of: f); print((d.value ?? .zero)) }  // expected: 1.0

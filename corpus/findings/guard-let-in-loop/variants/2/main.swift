import _Differentiation
func f(_ x: Float?) -> Float {
  var y: Float = 5
  for z in 0..<3 { guard let a = x else { return 2 }; guard let b = x else { return 2 }; y += a }
  return y
}
do { let d = gradient(at: 2 as Float?, of: f); print((d.value ?? .zero)) }  // expected: 3.0

import _Differentiation
func f(_ x: [Float?]) -> Float {
  var y: Float = 2
  for z in 0..<2 { guard let a = x[0] else { return 2 }; y += a }
  return y
}
do { let d = gradient(at: [2] as [Float?], of: f); print((d[0].value ?? .zero)) }  // expected: 2.0

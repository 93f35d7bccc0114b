import _Differentiation
func f(_ x: Float?) -> Float {
  var y: Float = 2
  for z in 0..<1 { if let a = x { if x == nil { break }; y *= a } }
  return y
}
do { let d = gradient(at: 2 as Float?, of: f); print((d.value ?? .zero)) }  // expected: 2.0

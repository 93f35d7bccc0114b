import _Differentiation
func f(_ x: [Float?]) -> Float {
  var y: Float = 2
  for _ in 0..<2 { if let a = x[0] { y += a } }
  return y
}
print(gradient(at: [2] as [Float?], of: f)[0].value!)

import _Differentiation
func f(_ x: Float) throws -> Float { 2 }
@differentiable(reverse) func g(_ x: Float) -> Float {
  var y: Float = 2
  for z in 0..<3 { y = try! f(x) }
  return y
}

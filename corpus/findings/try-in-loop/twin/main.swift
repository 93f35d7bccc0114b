import _Differentiation
func f(_ x: Float) throws -> Float { 2 }
func h(_ x: Float) -> Float { try! f(x) }
@differentiable(reverse) func g(_ x: Float) -> Float {
  var y: Float = 2
  for z in 0..<3 { y = h(x) }
  return y
}

import _Differentiation
func f(_ x: Float) throws -> Float { 2 }
@differentiable(reverse) func g(_ x: Float) throws -> Float {
  var y: Float = 2
  _ = try? h(x, &y)
  return try f(y)
}
func h(_ x: Float, _ y: inout Float) throws -> Int { 1 }

import _Differentiation
func f(_ x: Float?) throws -> Float { 2 }
@differentiable(reverse) func g(_ x: Float?) -> Float {
  if let y = x { do { return try f(y) } catch {} }
  return 2
}

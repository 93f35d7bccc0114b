import _Differentiation
func f(_ x: Float?) throws -> Float { 2 }
@differentiable(reverse) func g(_ x: Float?) -> Float {
  if let y = x { return try! f(y) }
  return 2
}

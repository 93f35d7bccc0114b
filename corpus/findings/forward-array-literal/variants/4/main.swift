import _Differentiation
@differentiable(reverse) func g(_ x: Float) -> Float {
  func f(_ y: Int, _ z: Float) -> Float { [z].differentiableReduce(Float(2), { (a: Float, b: Float) -> Float in b }) }
  return f(1, x)
}

import _Differentiation
func f(_ x: (Float, Float, Float)) -> Float { x.0 }
@differentiable(reverse) func g(_ x: Float) -> Float {
  let y: (Float, Float, Float) = (x, 2, 4)
  return f(y)
}

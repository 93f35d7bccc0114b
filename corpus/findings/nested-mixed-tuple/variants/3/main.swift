import _Differentiation
@differentiable(reverse) func f(_ x: Float) -> Float {
  let y: (Int, (Float, Float)) = (1, (x, 2))
  return y.1.1
}

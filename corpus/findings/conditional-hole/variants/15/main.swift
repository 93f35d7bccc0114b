import _Differentiation
@differentiable(reverse) func f(_ x: Float) -> Float {
  let y: (Float, (Int?, Float)) = (x, (1, 2))
  return y.1.1
}

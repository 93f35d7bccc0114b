import _Differentiation
@differentiable(reverse) func f(_ x: Float) -> Float {
  let y: (Float, Int) = true ? (x, 0) : (7, 1)
  return y.0
}

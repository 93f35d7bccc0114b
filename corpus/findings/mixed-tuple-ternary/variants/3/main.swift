import _Differentiation
@differentiable(reverse) func f(_ x: Float) -> Float {
  let y: (Float, Bool) = true ? (x, true) : (2, true)
  return y.0
}

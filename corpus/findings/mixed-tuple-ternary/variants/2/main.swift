import _Differentiation
@differentiable(reverse) func f(_ x: Float, _ y: Float) -> Float {
  let z = true ? (x, true) : (y, true)
  return z.0
}

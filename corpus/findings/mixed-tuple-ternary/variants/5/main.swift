import _Differentiation
@differentiable(reverse) func f(_ x: Float, _ y: Float) -> Float {
  let (z, a) = (y, (0, x))
  let (b, c) = (0, a)
  return c.1
}

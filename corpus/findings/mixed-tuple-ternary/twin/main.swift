import _Differentiation
@differentiable(reverse) func f(_ x: Float) -> Float {
  let (a, b, c): (Float, Bool, Float) = true ? (x, true, 0) : (2, true, 0)
  let y = (a, withoutDerivative(at: b), c)
  return y.0
}

import _Differentiation
@differentiable(reverse) func f(_ x: Float, _ y: Int?) -> Float {
  let z: ((Float, Float), Int?, Float) = ((x, x), y, 0)
  return z.0.1
}

import _Differentiation
@differentiable(reverse) func f(_ x: Float, _ y: @escaping @differentiable(reverse) (Float, Float?, inout Float) -> ()) -> Float {
  var z: Float = 2
  y(2, x, &z)
  return z
}

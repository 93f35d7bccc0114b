import _Differentiation
@differentiable(reverse) func f(_ x: Float, _ y: @escaping @differentiable(reverse) (inout Float) -> Float) -> Float {
  var z = x
  _ = y(&z)
  return z
}

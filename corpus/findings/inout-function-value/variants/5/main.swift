import _Differentiation
@differentiable(reverse) func f(_ x: @escaping @differentiable(reverse) (inout Float) -> Float, _ y: Float) -> (Float, Float) {
  var z = y
  _ = x(&z)
  return (z, 5)
}

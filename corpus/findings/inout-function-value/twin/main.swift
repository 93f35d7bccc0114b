import _Differentiation
@differentiable(reverse) func f(_ x: @escaping @differentiable(reverse) (inout Float) -> Float, _ y: Float) -> Float {
  var z = y
  let a = x(&z)
  var b = (z, a)
  z = b.0
  return z
}

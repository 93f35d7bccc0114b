import _Differentiation
@differentiable(reverse) func f(_ x: @escaping @differentiable(reverse) (inout Float) -> Float, _ y: Float) -> Float {
  var z = y
  var a = (x(&z), z)
  z = a.1
  return z
}

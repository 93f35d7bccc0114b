import _Differentiation
@differentiable(reverse) func f<T: Differentiable>(_ x: T, _ y: @differentiable(reverse) (inout T) -> Float, _ z: @differentiable(reverse) (T) -> Float) -> Float {
  var a = x
  _ = y(&a)
  return z(a)
}

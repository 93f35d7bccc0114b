import _Differentiation
@differentiable(reverse) func g<T: Differentiable>(_ x: T) -> Float {
  var y: Float = 2
  @differentiable(reverse) func f(_ z: T, _ a: inout Float) -> Float { 2 }
  _ = f(x, &y)
  return y
}

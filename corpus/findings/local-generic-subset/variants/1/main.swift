import _Differentiation
@differentiable(reverse) func g<T: Differentiable>(_ x: T, _ y: Float) -> Float {
  @differentiable(reverse) func f(_ z: Float, _ a: Float) -> Float { let b: T? = nil; return z * a }
  return f(2, y)
}

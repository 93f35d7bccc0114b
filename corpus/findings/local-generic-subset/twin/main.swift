import _Differentiation
func first<T: Differentiable, U: Differentiable>(_ x: T, _ y: U) -> T { x }
@differentiable(reverse) func g<T: Differentiable>(_ x: T, _ y: Float) -> Float {
  @differentiable(reverse) func f(_ z: Float, _ a: Float) -> Float { let b: T? = nil; return z * a }
  return f(first(Float(2), y), y)
}

import _Differentiation
func stub<R>() -> R { fatalError() }
struct S {
  @differentiable(reverse)
  func f<T: Differentiable>(x: inout (Float, Float), y: Float, z: Float) -> T { return stub() }
}

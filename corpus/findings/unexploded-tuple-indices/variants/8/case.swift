import _Differentiation
func stub<R>() -> R { fatalError() }
struct S {
  @differentiable(reverse)
  func f(x: inout (Float, Float), y: Float) -> Float { return stub() }
}

import _Differentiation
func stub<R>() -> R { fatalError() }
actor S {
  @differentiable(reverse)
  func f(x: Float) -> Float { return stub() }
}

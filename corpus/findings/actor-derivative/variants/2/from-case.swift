import _Differentiation
func stub<R>() -> R { fatalError() }
actor S {
  @differentiable(reverse)
  func f<T: Differentiable>(x: T) -> Float { return stub() }
}

import _Differentiation
func stub<R>() -> R { fatalError() }
class S {
  @differentiable(reverse where T: Differentiable, T == T.TangentVector)
  func f<T>(x: T) -> Float { return stub() }
}
class A: S {
  @differentiable(reverse where T: Differentiable)
  override func f<T>(x: T) -> Float { return stub() }
}

import _Differentiation
func stub<R>() -> R { fatalError() }
class S {
  @differentiable(reverse where T == Float)
  func f<T>(x: Float) -> T { return stub() }
}
class A: S {
  @differentiable(reverse where T == Float)
  override func f<T>(x: Float) -> T { return stub() }
}

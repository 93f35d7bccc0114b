import _Differentiation
func stub<R>() -> R { fatalError() }
class S {
  @differentiable(reverse)
  func f(x: Float...) -> Float { return stub() }
}
class A: S {
  @differentiable(reverse)
  override func f(x: Float...) -> Float { return stub() }
}

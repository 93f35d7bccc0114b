import _Differentiation
func stub<R>() -> R { fatalError() }
class S: Differentiable {}
class A {
  @differentiable(reverse where T: S)
  subscript<T>(x: T) -> Float { return stub() }
}
class B: A {
  @differentiable(reverse where T: Differentiable)
  override subscript<T>(x: T) -> Float { return stub() }
}

import _Differentiation
func stub<R>() -> R { fatalError() }
class S {
  @differentiable(reverse where T: Differentiable)
  subscript<T>(x: T?) -> Float { return stub() }
}
class A: S {}
class B: A {
  @differentiable(reverse where T: Differentiable)
  override subscript<T>(x: T?) -> Float { return stub() }
}

import _Differentiation
func stub<R>() -> R { fatalError() }
class S: Differentiable {}
struct A<T> { var p: T }
extension A: Differentiable where T: Differentiable {}
class B {
  @differentiable(reverse)
  subscript(x: A<S>) -> Float { return stub() }
}
class C: B {
  @differentiable(reverse)
  override subscript(x: A<S>) -> Float { return stub() }
}

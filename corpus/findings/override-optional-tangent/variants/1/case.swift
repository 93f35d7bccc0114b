import _Differentiation
func stub<R>() -> R { fatalError() }
class S {
  subscript<T: Differentiable>(x: T) -> Optional<T>.TangentVector { get { return stub() } set {} }
}
class A: S {
  override subscript<T: Differentiable>(x: T) -> Optional<T>.TangentVector { get { return stub() } set {} }
}

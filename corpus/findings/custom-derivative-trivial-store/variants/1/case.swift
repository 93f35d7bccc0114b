import _Differentiation
func stub<R>() -> R { fatalError() }
class S: Differentiable {}
struct A: Differentiable {
  func f<T: S>() -> T? { return stub() }
  @derivative(of: f)
  func g<T: S>() -> (value: T?, pullback: (Optional<T>.TangentVector) -> A.TangentVector) { return stub() }
}

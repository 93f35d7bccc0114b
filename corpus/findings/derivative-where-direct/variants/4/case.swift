import _Differentiation
func stub<R>() -> R { fatalError() }
class S: Differentiable {}
extension Optional {
  var p: Wrapped? { return stub() }
  @derivative(of: p)
  func f() -> (value: Wrapped?, pullback: (Optional<Wrapped>.TangentVector) -> Optional<Wrapped>.TangentVector) where Wrapped: S { return stub() }
}

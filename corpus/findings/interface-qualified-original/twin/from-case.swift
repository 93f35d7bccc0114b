import _Differentiation
func stub<R>() -> R { fatalError() }
struct S: Differentiable {
  func f() -> Float { return stub() }
  @derivative(of: f)
  func g() -> (value: Float, pullback: (Float) -> S.TangentVector) { return stub() }
}

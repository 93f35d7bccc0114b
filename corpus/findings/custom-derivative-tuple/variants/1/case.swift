import _Differentiation
func stub<R>() -> R { fatalError() }
struct S: Differentiable {
  func f(x: Float) -> (Float, Float, Float, Float) { return stub() }
  @derivative(of: f)
  func g(x: Float) -> (value: (Float, Float, Float, Float), pullback: (Float, Float, Float, Float) -> (S.TangentVector, Float)) { return stub() }
}

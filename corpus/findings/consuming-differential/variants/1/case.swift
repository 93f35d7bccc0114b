import _Differentiation
func stub<R>() -> R { fatalError() }
struct S: Differentiable {
  func f<T>(x: consuming T) -> Float { return stub() }
  @derivative(of: f)
  func g<T: Differentiable>(x: consuming T) -> (value: Float, differential: (S.TangentVector, consuming T.TangentVector) -> Float) { return stub() }
}

import _Differentiation
func stub<R>() -> R { fatalError() }
struct S: Differentiable {
  func f<T: Collection>(x: T.Element, y: T) -> Float { return stub() }
  @derivative(of: f)
  func g<T: Collection>(x: T.Element, y: T) -> (value: Float, pullback: (Float) -> (S.TangentVector, Float)) where T.Element: Differentiable, T.Element.TangentVector == Float { return stub() }
}

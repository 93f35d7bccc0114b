import _Differentiation
func stub<R>() -> R { fatalError() }
extension Float {
  func f<T>(x: __owned [Float]) -> T { return stub() }
  @derivative(of: f)
  func g<T>(x: __owned [Float]) -> (value: T, pullback: (T) -> (Float, Array<Float>.TangentVector)) where T == Float { return stub() }
}

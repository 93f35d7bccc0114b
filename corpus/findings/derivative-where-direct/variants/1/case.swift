import _Differentiation
func stub<R>() -> R { fatalError() }
extension Float {
  func f<T>(x: T) -> Float { return stub() }
  @derivative(of: f)
  func g<T>(x: T) -> (value: Float, pullback: (Float) -> (Float, T)) where T == Double { return stub() }
}

import _Differentiation
func stub<R>() -> R { fatalError() }
actor S {
  @derivative(of: f)
  func f<T>(x: T) -> (value: Float, differential: Float) { return stub() }
}

import _Differentiation
func stub<R>() -> R { fatalError() }
actor S {
  @derivative(of: p)
  func f() -> (value: Float, differential: Float) { return stub() }
}

import _Differentiation
func stub<R>() -> R { fatalError() }
extension Optional {
  init(x: Float) { self = stub() }
  @derivative(of: init)
  static func f(x: Float) -> (value: Optional<Wrapped>, differential: (Float) -> Optional<Wrapped>.TangentVector) where Wrapped == Double { return stub() }
}

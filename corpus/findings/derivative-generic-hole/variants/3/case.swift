import _Differentiation
func stub<R>() -> R { fatalError() }
protocol P {}
extension P {
  init(x: Float) { self = stub() }
  @derivative(of: init)
  static func f(x: Float) -> (value: Self, pullback: Float) { return stub() }
}

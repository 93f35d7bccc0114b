import _Differentiation
func stub<R>() -> R { fatalError() }
extension Double {
  mutating func f(x: inout Float) {}
  @derivative(of: f)
  mutating func g(x: inout Float) -> (value: Void, pullback: (inout Double, inout Float) -> Void) { return stub() }
}

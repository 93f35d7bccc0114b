import _Differentiation
func stub<R>() -> R { fatalError() }
extension Double {
  mutating func f<T>(x: Double) -> T { return stub() }
  @derivative(of: f)
  mutating func g<T>(x: Double) -> (value: T, pullback: (T, inout Double) -> Double) where T == Float { return stub() }
}

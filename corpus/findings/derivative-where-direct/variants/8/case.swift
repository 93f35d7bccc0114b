import _Differentiation
func stub<R>() -> R { fatalError() }
struct S: Differentiable {}
extension S {
  init<T>(x: T) { self = stub() }
  @derivative(of: init)
  static func f<T>(x: T) -> (value: S, pullback: (S.TangentVector) -> T) where T == Double { return stub() }
}

import _Differentiation
func stub<R>() -> R { fatalError() }
struct S<T: Differentiable>: Differentiable { var p: T }
protocol P {
  @differentiable(reverse, wrt: x)
  func f<U, V>(y x: S<U>, _ z: inout some Equatable) -> V where U: Differentiable, V: Differentiable
}
struct A: Differentiable {
  var p: Float
  func f<U, V>(y x: S<U>, _ z: inout some Equatable) -> V where U: Differentiable, V: Differentiable { return stub() }
}
extension A: P {}

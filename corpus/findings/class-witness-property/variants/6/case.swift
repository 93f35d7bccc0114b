import _Differentiation
func stub<R>() -> R { fatalError() }
protocol P {
  subscript<T: Differentiable>(x: [[String: T]], y: Float) -> Float { @differentiable(reverse) get set }
}
struct S: Differentiable, P {
  @differentiable(reverse)
  subscript<T: Differentiable>(x: [[String: T]], y: Float) -> Float { get { return stub() } set {} }
}

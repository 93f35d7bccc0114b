import _Differentiation
func stub<R>() -> R { fatalError() }
protocol P { subscript<T>(x: Float, y: T) -> Float { @differentiable(reverse) get } }
struct S: Differentiable, P {
  subscript<T>(x: Float, y: T) -> Float { @differentiable(reverse) get { return stub() } }
}

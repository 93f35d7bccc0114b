import _Differentiation
func stub<R>() -> R { fatalError() }
protocol P {
  @differentiable(reverse)
  func f(x: Float...) -> Float
}
struct S: P { func f(x: Float...) -> Float { return stub() } }

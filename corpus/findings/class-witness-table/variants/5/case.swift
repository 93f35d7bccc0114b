import _Differentiation
func stub<R>() -> R { fatalError() }
class S: Differentiable {}
protocol P {
  @differentiable(reverse)
  func f(x: S?) -> Float
}
struct A: P { func f(x: S?) -> Float { return stub() } }

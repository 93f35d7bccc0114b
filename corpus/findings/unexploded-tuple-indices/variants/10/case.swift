import _Differentiation
func stub<R>() -> R { fatalError() }
extension Differentiable {
  @differentiable(reverse)
  func f(x: inout (Float, Float)) -> Float { return stub() }
}

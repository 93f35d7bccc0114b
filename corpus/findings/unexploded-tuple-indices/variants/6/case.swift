import _Differentiation
func stub<R>() -> R { fatalError() }
extension Float {
  @differentiable(reverse)
  func f(x: inout (Float, Float)) -> Float { return stub() }
}

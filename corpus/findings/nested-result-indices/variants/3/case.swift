import _Differentiation
func stub<R>() -> R { fatalError() }
extension Float {
  @differentiable(reverse)
  mutating func f(x: inout Int) -> ((Float, Float), Float, Float, Float) { return stub() }
}

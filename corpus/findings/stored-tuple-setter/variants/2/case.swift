import _Differentiation
func stub<R>() -> R { fatalError() }
class S: Differentiable {}
class A: S {
  @differentiable(reverse)
  var p: (Float, Float) = stub()
}

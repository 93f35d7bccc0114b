import _Differentiation
func stub<R>() -> R { fatalError() }
func f() {
  let p: @differentiable(reverse) (inout (Float, Float)) -> Void = stub()
}

import _Differentiation
func stub<R>() -> R { fatalError() }
@differentiable(reverse)
func f(x: inout Float) -> (Float, (Float, Float)) { return stub() }
func g() {
  let p: @differentiable(reverse) (inout Float) -> (Float, (Float, Float)) = f
}

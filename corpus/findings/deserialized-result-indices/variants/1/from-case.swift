import _Differentiation
func stub<R>() -> R { fatalError() }
@differentiable(reverse)
func source(x: inout Float) -> (Float, Double?) { return stub() }
func f(x: @differentiable(reverse) (inout Float) -> (Float, Double?) = source) {}

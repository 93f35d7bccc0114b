import _Differentiation
func f(x: @differentiable(reverse) (Int, Int?) -> Float) {}

import _Differentiation
func f(x: @differentiable(reverse) (()) -> Float) {}

import _Differentiation
func f(x: @differentiable(reverse) (_: _const Float) -> Float) {}

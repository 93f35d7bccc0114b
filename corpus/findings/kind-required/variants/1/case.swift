import _Differentiation
func f(x: @differentiable (Float) -> Float) {}

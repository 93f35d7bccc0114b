import _Differentiation
func f(x: inout @differentiable(reverse) (Float) -> Float) {}

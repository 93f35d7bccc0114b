import _Differentiation
func f<T>(x: @differentiable(reverse) (Float) -> sending T) {}

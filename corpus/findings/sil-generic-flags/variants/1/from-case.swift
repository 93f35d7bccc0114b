import _Differentiation
func f<T>(x: @differentiable(reverse) (@noDerivative () -> T, Float) -> Float) {}

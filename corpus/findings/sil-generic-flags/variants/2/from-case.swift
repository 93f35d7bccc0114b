import _Differentiation
func f<T>(x: @differentiable(reverse) (sending Float, @noDerivative () -> T) -> Float) {}

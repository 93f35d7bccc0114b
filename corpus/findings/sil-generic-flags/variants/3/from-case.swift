import _Differentiation
func f<T>(x: @differentiable(reverse) (Float, @noDerivative () -> T) -> sending Float) {}

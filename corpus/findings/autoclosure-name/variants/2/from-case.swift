import _Differentiation
func f(x: @differentiable(reverse) (@noDerivative @autoclosure @escaping () -> Float, Float) -> Float) {}

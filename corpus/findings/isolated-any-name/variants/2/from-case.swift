import _Differentiation
func f(x: @isolated(any) @differentiable(reverse) (@noDerivative @autoclosure () -> Float, Float) -> Float) {}

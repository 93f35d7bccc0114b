import _Differentiation
actor A {}
func f(x: @differentiable(reverse) (Float, isolated @noDerivative A) -> Float) {}

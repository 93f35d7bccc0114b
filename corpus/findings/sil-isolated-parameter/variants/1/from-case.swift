import _Differentiation
actor A {}
func f(x: @differentiable(reverse) (Float, @noDerivative @escaping (isolated A) -> Void) -> Float) {}

import _Differentiation
actor A {}
func probe0(_ value: @escaping @differentiable(reverse) (Float, @noDerivative @escaping (isolated A) -> Void) -> Float, _ list: Array<@differentiable(reverse) (Float, @noDerivative @escaping (isolated A) -> Void) -> Float>) {}

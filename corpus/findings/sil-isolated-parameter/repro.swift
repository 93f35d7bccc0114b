import _Differentiation
actor A {}
func probe0(_ value: @escaping @differentiable(reverse) (Float, isolated @noDerivative A) -> Float, _ list: Array<@differentiable(reverse) (Float, isolated @noDerivative A) -> Float>) {}

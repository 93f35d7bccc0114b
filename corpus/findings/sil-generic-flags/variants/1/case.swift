import _Differentiation
func probe0<T0>(_ value: @escaping @differentiable(reverse) (@noDerivative () -> T0, Float) -> Float, _ list: Array<@differentiable(reverse) (@noDerivative () -> T0, Float) -> Float>, _: T0.Type) {}

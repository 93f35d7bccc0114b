import _Differentiation
func probe0<T0>(_ value: @escaping @differentiable(reverse) (Float, @noDerivative () -> T0) -> sending Float, _ list: Array<@differentiable(reverse) (Float, @noDerivative () -> T0) -> sending Float>, _: T0.Type) {}

import _Differentiation
func probe0<T0>(_ value: @escaping @differentiable(reverse) (Float, sending @noDerivative () -> T0) -> Float, _ list: Array<@differentiable(reverse) (Float, sending @noDerivative () -> T0) -> Float>, _: T0.Type) {}

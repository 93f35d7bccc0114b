import _Differentiation
func probe0<T0>(_ value: @escaping @differentiable(reverse) (Float) -> sending T0, _ list: Array<@differentiable(reverse) (Float) -> sending T0>, _: T0.Type) where T0: Differentiable {}

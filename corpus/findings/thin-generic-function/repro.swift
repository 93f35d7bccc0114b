import _Differentiation
func probe0<T0>(_ value: @convention(thin) @differentiable(reverse) (Float) -> T0, _ list: Array<@convention(thin) @differentiable(reverse) (Float) -> T0>, _: T0.Type) where T0: Differentiable {}

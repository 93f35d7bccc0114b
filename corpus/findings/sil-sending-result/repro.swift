import _Differentiation
func probe0(_ value: @escaping @differentiable(reverse) (Float) -> sending Float, _ list: Array<@differentiable(reverse) (Float) -> sending Float>) {}

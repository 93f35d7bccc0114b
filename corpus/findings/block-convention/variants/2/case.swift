import _Differentiation
func probe0(_ value: @escaping @convention(block) @differentiable(reverse) (Float) -> Float, _ list: Array<@convention(block) @differentiable(reverse) (Float) -> Float>) {}

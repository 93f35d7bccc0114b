import _Differentiation
func probe0(_ value: Optional<@convention(block) @differentiable(reverse) (Float) -> Float>, _ list: Array<Optional<@convention(block) @differentiable(reverse) (Float) -> Float>>) {}

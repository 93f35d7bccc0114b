import _Differentiation
func probe0(_ value: @escaping @differentiable(reverse) (_: _const Float) -> Float, _ list: Array<@differentiable(reverse) (_: _const Float) -> Float>) {}

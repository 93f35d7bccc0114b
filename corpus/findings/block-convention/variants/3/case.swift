import _Differentiation
func probe0(_ value: (@convention(block) @differentiable(reverse) (Float) -> Float, Float), _ list: Array<(@convention(block) @differentiable(reverse) (Float) -> Float, Float)>) {}

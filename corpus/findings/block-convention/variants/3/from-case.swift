import _Differentiation
func f(x: (@convention(block) @differentiable(reverse) (Float) -> Float, Float)) {}

import _Differentiation
func f(x: @escaping @convention(block) @differentiable(reverse) (Float, Float, Float) -> Double) {}

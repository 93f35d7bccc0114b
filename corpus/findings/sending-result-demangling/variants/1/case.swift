import _Differentiation
func f(x: Dictionary<Float, @differentiable(reverse) (Float) -> sending Float>) {}

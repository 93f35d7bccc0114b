import _Differentiation
func f(x: Float) -> (Float, Float) { (x, x) }
func g() -> @differentiable(_linear) (Float) -> (Float, Float) { return f }

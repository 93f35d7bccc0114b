import _Differentiation
@differentiable(reverse, wrt: x)
func f(x: inout (Float, Float), y: Float) {}

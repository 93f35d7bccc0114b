import _Differentiation
@differentiable(reverse, wrt: (x, y))
func f(x: inout (Float, Float), y: Float) {}

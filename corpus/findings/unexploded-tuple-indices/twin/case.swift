import _Differentiation
@differentiable(reverse, wrt: (0, 1))
func f(x_0: inout Float, x_1: inout Float) {}

import _Differentiation
@differentiable(reverse, wrt: x)
func f<T>(x: inout T) {}

import _Differentiation
@differentiable(reverse, wrt: (x, y))
func f<T>(x: inout Float, y: (Float, [T?])) {}

import _Differentiation
@differentiable(reverse, wrt: a)
func f(a: Int?) -> Float { 1 }

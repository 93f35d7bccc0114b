import _Differentiation
@transpose(of: f, wrt: 0)
func f(x: Float) {}

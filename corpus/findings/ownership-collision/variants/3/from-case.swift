import _Differentiation
func f() -> @differentiable(reverse) (__shared sending Float) -> Float { fatalError() }

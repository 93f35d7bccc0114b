import _Differentiation
func f() -> @isolated(any) @differentiable(reverse) (Float) -> Float { fatalError() }

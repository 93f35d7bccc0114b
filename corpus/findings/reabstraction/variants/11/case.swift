import _Differentiation
func stub<R>() -> R { fatalError() }
func f() -> @differentiable(reverse) (inout Float) -> Float { return stub() }

import _Differentiation
func stub<R>() -> R { fatalError() }
func f() -> @differentiable(reverse) (Float, Float) -> Float { return stub() }

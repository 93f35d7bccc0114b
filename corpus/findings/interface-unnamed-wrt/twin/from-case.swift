import _Differentiation
func stub<R>() -> R { fatalError() }
@differentiable(reverse)
func f(x: Float) -> Float { return stub() }

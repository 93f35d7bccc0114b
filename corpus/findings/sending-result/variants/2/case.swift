import _Differentiation
func stub<R>() -> R { fatalError() }
@differentiable(reverse)
func f(x: Float) -> sending Float { return stub() }

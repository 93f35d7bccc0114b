import _Differentiation
func stub<R>() -> R { fatalError() }
@differentiable(reverse)
func f(x _: Float) -> Float { return stub() }

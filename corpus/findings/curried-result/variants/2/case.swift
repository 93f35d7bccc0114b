import _Differentiation
func stub<R>() -> R { fatalError() }
@differentiable(reverse)
func f(x: Int) -> (Float) -> Float { return stub() }

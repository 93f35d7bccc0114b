import _Differentiation
func stub<R>() -> R { fatalError() }
@differentiable(reverse)
func f(x: Float, y: Float) -> () -> Float { return stub() }

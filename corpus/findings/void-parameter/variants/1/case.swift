import _Differentiation
func stub<R>() -> R { fatalError() }
@differentiable(reverse, wrt: x)
func f(x: Void) -> Float { return stub() }

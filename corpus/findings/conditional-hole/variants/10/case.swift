import _Differentiation
func stub<R>() -> R { fatalError() }
@differentiable(reverse, wrt: x)
func f(x: (Float, Int?)) -> Float { return stub() }

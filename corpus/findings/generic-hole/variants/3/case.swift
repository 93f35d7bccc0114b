import _Differentiation
func stub<R>() -> R { fatalError() }
@differentiable(reverse)
@differentiable(reverse)
func f<T>(x: Float) -> T { return stub() }

import _Differentiation
func stub<R>() -> R { fatalError() }
@differentiable(reverse where T == Float)
func f<T>(x: Float) -> (Float, T) { return stub() }

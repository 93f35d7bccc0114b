import _Differentiation
func stub<R>() -> R { fatalError() }
@differentiable(reverse)
func f<T>(x: Float) -> (Float, (T, Float)) { return stub() }

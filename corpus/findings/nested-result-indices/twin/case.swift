import _Differentiation
func stub<R>() -> R { fatalError() }
@differentiable(reverse)
func f<T: Differentiable>(x: Float) -> (T, Float) { return stub() }

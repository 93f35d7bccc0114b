import _Differentiation
func stub<R>() -> R { fatalError() }
@differentiable(reverse where U == Double)
func f<T, U>(x: Float, y: T) -> U { return stub() }

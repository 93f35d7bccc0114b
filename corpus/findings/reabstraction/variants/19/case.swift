import _Differentiation
func stub<R>() -> R { fatalError() }
func f<T>(x: @differentiable(reverse) (T, Float) -> Float = stub()) {}

import _Differentiation
func stub<R>() -> R { fatalError() }
struct S<T>: Differentiable {}
@differentiable(reverse where T == Float)
func f<T>(x: Float) -> S<T> { return stub() }

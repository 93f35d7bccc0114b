import _Differentiation
func stub<R>() -> R { fatalError() }
struct S: Differentiable {}
@differentiable(reverse where T: Equatable)
func f<T: Differentiable>(x: Float) -> (Void, T) { return stub() }

import _Differentiation
func stub<R>() -> R { fatalError() }
struct S: Differentiable { var p: Float }
@differentiable(reverse where T: Differentiable, T: Equatable)
func f<T>(x: S) -> ((Int, T), S) { return stub() }

import _Differentiation
func stub<R>() -> R { fatalError() }
class S: Differentiable {}
@differentiable(reverse where T: S)
func f<T>(x: Float) -> T { return stub() }

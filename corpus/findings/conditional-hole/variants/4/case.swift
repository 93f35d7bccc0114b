import _Differentiation
func stub<R>() -> R { fatalError() }
struct S<T> {}
extension S: Differentiable where T: Differentiable {}
@differentiable(reverse, wrt: x)
func f(x: S<Int>) -> Float { return stub() }

import _Differentiation
func stub<R>() -> R { fatalError() }
struct S: Differentiable {}
@differentiable(reverse, wrt: (x, y))
func f(x: S, y: (Float, Int)) -> Float { return stub() }

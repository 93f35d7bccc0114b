import _Differentiation
func stub<R>() -> R { fatalError() }
struct S { func f(x: Float, y: Float) -> Float { return stub() } }
func g(x: S) -> @differentiable(reverse) (@noDerivative Float, Float) -> Float { return x.f }

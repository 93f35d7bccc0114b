import _Differentiation
func stub<R>() -> R { fatalError() }
func f(x: Float...) -> Float { return stub() }
@derivative(of: f)
func g(x: Float...) -> (value: Float, pullback: (Float) -> Float) { return stub() }

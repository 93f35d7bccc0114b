import _Differentiation
func stub<R>() -> R { fatalError() }
func f<T>(x: T...) -> Float { return stub() }
@derivative(of: f)
func g<T: Differentiable>(x: T) -> (value: Float, pullback: (Float) -> T.TangentVector) { return stub() }

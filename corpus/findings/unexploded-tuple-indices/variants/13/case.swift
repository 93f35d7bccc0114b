import _Differentiation
func stub<R>() -> R { fatalError() }
func f(x: inout (Float, Float), y: Float) -> Float { return stub() }
@derivative(of: f)
func g(x: inout (Float, Float), y: Float) -> (value: Float, pullback: (Float) -> Float) { return stub() }

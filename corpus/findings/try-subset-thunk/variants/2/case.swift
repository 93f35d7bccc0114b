import _Differentiation
func stub<R>() -> R { fatalError() }
@differentiable(reverse)
func f(x: Float, y: Float) throws -> Float { return stub() }
func g() -> @differentiable(reverse) (@noDerivative Float, Float) throws -> Float { return f }

import _Differentiation
@differentiable(reverse)
func f(x: Float) -> () -> Float { fatalError() }

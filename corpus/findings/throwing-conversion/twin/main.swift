import _Differentiation
func f(_ x: Float) -> Float { 2 }
@differentiable(reverse) func g(_ x: Float) -> Float { f(x) }

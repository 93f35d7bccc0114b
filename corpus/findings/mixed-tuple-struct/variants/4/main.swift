import _Differentiation
func f(_ x: (Int, Float)) -> Float { 2 + x.1 }
@differentiable(reverse) func g(_ x: Float) -> Float { f((1, x)) }

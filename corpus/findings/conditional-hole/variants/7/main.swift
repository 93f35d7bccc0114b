import _Differentiation
func f(_ x: (Float, Int?)) -> Float { x.0 }
@differentiable(reverse) func g(_ x: Float) -> Float { f((x, 0)) }

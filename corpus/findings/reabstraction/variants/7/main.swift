import _Differentiation
func f(_ x: [@differentiable(reverse) (Float, Float) -> Float]) -> @differentiable(reverse) (Float, Float) -> Float { x[0] }

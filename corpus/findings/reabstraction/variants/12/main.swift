import _Differentiation
func f(_ x: [@differentiable(reverse) (Float, Float) -> Float]) { _ = x[1](2, 3) }

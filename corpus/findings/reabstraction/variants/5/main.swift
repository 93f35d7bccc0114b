import _Differentiation
func f(_ x: [@differentiable(reverse) (Float, Float) -> Float]) { _ = x[0](2, 2) }

import _Differentiation
func f(_ x: [@differentiable(reverse) (inout Float) -> Float]) { var y: Float = 2; _ = x[1](&y) }

import _Differentiation
@differentiable(reverse) func f(_ x: Float, _ y: Int?) -> Float { var z = (y, x); return z.1 }

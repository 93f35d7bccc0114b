import _Differentiation
@differentiable(reverse) func f(_ x: Float) -> Float { let y = ((x, x), 0); return y.0.0 }

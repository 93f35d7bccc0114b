import _Differentiation
@differentiable(reverse) func f(_ x: Float) -> Float { let y = (1, x); var z = y.1; return z }

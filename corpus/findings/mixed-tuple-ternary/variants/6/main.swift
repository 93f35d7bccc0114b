import _Differentiation
@differentiable(reverse) func f(_ x: Float) -> Float { let y = (0, x); let z = y; return z.1 }

import _Differentiation
@differentiable(reverse) func f(_ x: Float) -> Float { let y = (x, 0); return 2 * y.0 }

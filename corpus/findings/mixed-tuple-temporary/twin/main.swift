import _Differentiation
@differentiable(reverse) func f(_ x: Float) -> Float { let y: (Float, Int, Float) = (x, 0, 0); return 2 * y.0 }

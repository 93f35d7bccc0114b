import _Differentiation
@differentiable(reverse) func f(_ x: inout Float) -> Float { let y = (1, x); return 2 * y.1 }

import _Differentiation
@differentiable(reverse) func f(_ x: inout Float, _ y: Float) -> Float { y }
@differentiable(reverse) func g(_ x: Float) -> Float { var y = x; let z = f(&y, 2); return z }

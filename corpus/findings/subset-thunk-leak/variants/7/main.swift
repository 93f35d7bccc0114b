import _Differentiation
@differentiable(reverse) func f(_ x: Float, _ y: inout Float) -> Float { 2 }
@differentiable(reverse) func g(_ x: Float) -> Float { var y = x; let z = f(4, &y); return z }

import _Differentiation
@differentiable(reverse) func f<T: Differentiable>(_ x: T, _ y: inout T) -> Float { 2 }
@differentiable(reverse) func g(_ x: Float) -> Float { var y = x; _ = f(x, &y); return y }

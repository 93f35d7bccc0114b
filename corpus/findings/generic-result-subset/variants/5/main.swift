import _Differentiation
@differentiable(reverse) func f<T: Differentiable>(_ x: inout Float?, _ y: T) -> Float? { 2 }
@differentiable(reverse) func g(_ x: Float) -> Float? { var y: Float? = 2; _ = f(&y, x); return y }

import _Differentiation
@differentiable(reverse where T: Differentiable) func f<T>(_ x: Float, _ y: (Float, T, Float)) -> Float { y.0 }
@differentiable(reverse) func g(_ x: Float) -> Float { f(2, (2, 6, x) as (Float, Float, Float)) }

import _Differentiation
@differentiable(reverse where T: Differentiable, T.TangentVector == T) func f<T>(_ x: T) -> T { x }
@differentiable(reverse where T: Differentiable, T.TangentVector == T) func g<T>(_ x: (T, T, T), _ y: T) -> T { f(y) }
@differentiable(reverse) func h(_ x: Float) -> Float { g((2, 2, x) as (Float, Float, Float), x) }

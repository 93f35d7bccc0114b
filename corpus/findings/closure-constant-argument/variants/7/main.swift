import _Differentiation
@differentiable(reverse) func f<T: Differentiable>(_ x: T, _ y: @escaping @differentiable(reverse) (Float, T) -> Float) -> Float { y(2, x) }

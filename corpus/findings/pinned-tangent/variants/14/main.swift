import _Differentiation
func f<T: Differentiable>(_ x: T, _ y: @differentiable(reverse) (T, T, T) -> T) -> T where T.TangentVector == Float { y(x, x, x) }
@differentiable(reverse) func g(_ x: Float, _ y: @escaping @differentiable(reverse) (Float, Float, Float) -> Float) -> Float { f(x, y) }

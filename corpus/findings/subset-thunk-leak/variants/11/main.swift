import _Differentiation
@differentiable(reverse) func f<T: Differentiable>(_ x: T, _ y: Float) -> (Float, T, T) { (y, x, x) }
@differentiable(reverse) func g(_ x: Float) -> (Float, Float, Float) { f(x, 5) }

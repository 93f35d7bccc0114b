import _Differentiation
@differentiable(reverse) func f<T: Differentiable>(_ x: T) -> (T, T, T) { (x, x, x) }
@differentiable(reverse) func g(_ x: Float) -> Float { f(x).0 }

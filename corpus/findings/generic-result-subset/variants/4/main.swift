import _Differentiation
@differentiable(reverse) func f<T: Differentiable>(_ x: T) -> (Float, Float) { (4, 2) }
@differentiable(reverse) func g(_ x: Float) -> Float { f(x).0 }

import _Differentiation
@differentiable(reverse) func f<T: Differentiable>(_ x: Float, _ y: T) -> (T, Float) { (y, 2) }
@differentiable(reverse) func g(_ x: Float) -> (Float, Float) { f(x, Float(2)) }

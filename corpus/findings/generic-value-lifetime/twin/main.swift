import _Differentiation
func f<T: Differentiable>(_ x: T) -> Float { 2 }
func g(_ x: @escaping @differentiable(reverse) (Float) -> Float, _ y: Float) -> Float { (y < 2) ? 2 : x(y) }
@differentiable(reverse) func h(_ x: Float) -> Float { g({ (y: Float) -> Float in f(y) }, x) }

import _Differentiation
func f<T: Differentiable>(_ x: T) -> Float { 2 }
@differentiable(reverse) func g(_ x: @escaping @differentiable(reverse) (Float) -> Float, _ y: Float) -> Float { Float.minimum(x(y), 2) }
@differentiable(reverse) func h(_ x: Float) -> Float { g({ (y: Float) -> Float in f(y) }, Float.minimum(x, x)) }

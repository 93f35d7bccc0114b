import _Differentiation
func f<T: Differentiable>(_ x: T, _ y: T) -> T? { if 3 < 2 { return x }; return h(y) }
func h<T: Differentiable>(_ x: T) -> T? { x }
@differentiable(reverse) func g(_ x: Float) -> Float? { f(Float(2), x) }

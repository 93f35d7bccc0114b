import _Differentiation
func wrap<T: Differentiable>(_ x: T) -> T? { x }
@differentiable(reverse) func f(_ x: Float) -> Float? { wrap(x) }

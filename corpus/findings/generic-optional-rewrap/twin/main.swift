import _Differentiation
func wrap<T: Differentiable>(_ x: T) -> T? { x }
@differentiable(reverse) func f<T: Differentiable>(_ x: T?) -> T? { wrap(x!) }

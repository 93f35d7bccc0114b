import _Differentiation
@differentiable(reverse) func f<T: Differentiable>(_ x: T) -> T? { x }

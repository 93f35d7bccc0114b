import _Differentiation
@differentiable(reverse) func f<T: Differentiable>(_ x: T, _ y: T) -> T? { true ? y : x }

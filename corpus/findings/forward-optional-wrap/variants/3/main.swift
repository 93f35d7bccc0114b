import _Differentiation
func f<T: Differentiable>(_ x: inout T) -> T?? { Optional<T?>.some(x) }
@differentiable(reverse) func g(_ x: Float) -> Float { var y = x; _ = f(&y); return y }

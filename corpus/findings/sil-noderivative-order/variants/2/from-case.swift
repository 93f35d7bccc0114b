import _Differentiation
struct S<T>: Differentiable {}
func f<U>(x: @differentiable(reverse) (S<U>, sending @noDerivative Float) -> Float) {}

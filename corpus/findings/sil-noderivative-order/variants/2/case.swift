import _Differentiation
struct S<T>: Differentiable {}
func probe0<T0>(_ value: @escaping @differentiable(reverse) (S<T0>, sending @noDerivative Float) -> Float, _ list: Array<@differentiable(reverse) (S<T0>, sending @noDerivative Float) -> Float>, _: T0.Type) {}

import _Differentiation
struct Point: Differentiable { var value: Float }
func probe0<T0>(_ value: @escaping @differentiable(reverse) (@noDerivative @differentiable(reverse) (Point.TangentVector) -> T0, inout Double) -> Void, _ list: Array<@differentiable(reverse) (@noDerivative @differentiable(reverse) (Point.TangentVector) -> T0, inout Double) -> Void>, _: T0.Type) where T0: Differentiable {}

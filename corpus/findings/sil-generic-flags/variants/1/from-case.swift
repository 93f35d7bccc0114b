import _Differentiation
struct Point: Differentiable { var value: Float }
typealias Host<T: Differentiable> = @differentiable(reverse) (@noDerivative @differentiable(reverse) (Point.TangentVector) -> T, inout Double) -> Void

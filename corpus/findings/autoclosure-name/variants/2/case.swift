import _Differentiation
typealias ProbedType0 = @differentiable(reverse) (@noDerivative @autoclosure @escaping () -> Float, Float) -> Float
func probedType0() -> Any.Type { return ProbedType0.self }

import _Differentiation
typealias ProbedType0 = @isolated(any) @differentiable(reverse) (@noDerivative @autoclosure () -> Float, Float) -> Float
func probedType0() -> Any.Type { return ProbedType0.self }

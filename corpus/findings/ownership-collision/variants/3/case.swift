import _Differentiation
typealias ProbedType0 = @differentiable(reverse) (__shared sending Float) -> Float
func probedType0() -> Any.Type { return ProbedType0.self }

import _Differentiation
typealias ProbedType0 = @differentiable(reverse) (Float) throws -> sending Float
func probedType0() -> Any.Type { return ProbedType0.self }

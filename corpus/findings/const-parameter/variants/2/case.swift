import _Differentiation
typealias ProbedType0 = @differentiable(reverse) (_: _const Float) -> Float
func probedType0() -> Any.Type { return ProbedType0.self }

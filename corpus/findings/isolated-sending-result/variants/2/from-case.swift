import _Differentiation
typealias S = @isolated(any) @differentiable(reverse) (Float) -> sending Float

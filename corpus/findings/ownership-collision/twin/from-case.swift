import _Differentiation
typealias S = @differentiable(reverse) (__shared Float) -> Float

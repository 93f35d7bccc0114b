import _Differentiation
func f(x: @escaping @differentiable(_linear) (Float) -> Float) -> (Float) -> Float { return x }

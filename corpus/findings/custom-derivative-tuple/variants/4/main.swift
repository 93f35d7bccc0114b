import _Differentiation
func f<T: Differentiable>(_ x: T) -> (Float, Float) where T.TangentVector == Float { (2, 2) }
@derivative(of: f) func vjp1<T: Differentiable>(_ x: T) -> (value: (Float, Float), pullback: (Float, Float) -> T.TangentVector) where T.TangentVector == Float { (f(x), { seed1, seed2 in .zero }) }

import _Differentiation
struct S<T: Differentiable>: Differentiable { var p: T }
func f<T: Differentiable>(_ x: S<T>) -> (Float, Float) { (2, 2) }
@derivative(of: f) func vjp1<T: Differentiable>(_ x: S<T>) -> (value: (Float, Float), pullback: (Float, Float) -> S<T>.TangentVector) { (f(x), { seed1, seed2 in .zero }) }

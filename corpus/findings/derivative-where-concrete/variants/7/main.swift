import _Differentiation
extension Float { func f<T: Differentiable>(_ x: T) -> Float where T.TangentVector == Float { self } }
extension Float { @derivative(of: f) func vjp1<T: Differentiable>(_ x: T) -> (value: Float, pullback: (Float) -> (Float, T.TangentVector)) where T.TangentVector == Float { (self.f(x), { seed1 in (seed1, .zero) }) } }
func g(_ x: Float) -> Float { Float(2).f(x) }
print(gradient(at: Float(2), of: g))  // expected: 0.0

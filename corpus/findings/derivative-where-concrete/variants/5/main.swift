import _Differentiation
extension Float { func f<T: Differentiable>(_ x: T) -> Float where T.TangentVector == Float { self } }
extension Float { @derivative(of: f) func vjp1<T: Differentiable>(_ x: T) -> (value: Float, pullback: (Float) -> (Float, T.TangentVector)) where T.TangentVector == Float { (self.f(x), { seed1 in (seed1, .zero) }) } }
func g(_ x: Float, _ y: Float) -> Float { y.f(x) }
do { let d = gradient(at: Float(2), Float(5), of: g); print(d.0, d.1) }  // expected: 0.0 1.0

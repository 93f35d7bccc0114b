import _Differentiation
extension Float { mutating func f<T: Differentiable>(_ x: Float, _ y: T) {} }
extension Float { @derivative(of: f) mutating func vjp1<T: Differentiable>(_ x: Float, _ y: T) -> (value: (), pullback: (inout Float) -> (Float, T.TangentVector)) { (self.f(x, y), { dself in (.zero, .zero) }) } }

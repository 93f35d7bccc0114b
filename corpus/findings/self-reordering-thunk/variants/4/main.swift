import _Differentiation
struct S: Differentiable { var p: Float }
extension Float { mutating func f(_ x: Float, _ y: S) {} }
extension Float { @derivative(of: f) mutating func vjp1(_ x: Float, _ y: S) -> (value: (), pullback: (inout Float) -> (Float, S.TangentVector)) { (self.f(x, y), { dself in (.zero, .zero) }) } }

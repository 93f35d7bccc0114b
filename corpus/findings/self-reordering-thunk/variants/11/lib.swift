import _Differentiation
extension Float { mutating func f(_ x: Float, _ y: SIMD2<Float>) {} }
extension Float { @derivative(of: f) mutating func vjp1(_ x: Float, _ y: SIMD2<Float>) -> (value: (), pullback: (inout Float) -> (Float, SIMD2<Float>.TangentVector)) { (self.f(x, y), { dself in (.zero, .zero) }) } }

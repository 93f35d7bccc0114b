import _Differentiation
extension Float { func f(_ x: Float) -> (Float, Float) { (2, 2) } }
extension Float { @derivative(of: f) func vjp1(_ x: Float) -> (value: (Float, Float), pullback: (Float, Float) -> (Float, Float)) { (self.f(x), { seed1, seed2 in (.zero, .zero) }) } }
@differentiable(reverse) func g(_ x: Float) -> Float { x.f(x).1 }

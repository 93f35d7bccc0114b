import _Differentiation
extension Float { func f(_ x: Float, _ y: Float) -> Float { 2 } }
func g(_ x: @escaping @differentiable(reverse) (Float, @noDerivative Float) -> Float) {}
func h() { g(Float(2).f) }

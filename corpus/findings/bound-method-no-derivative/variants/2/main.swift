import _Differentiation
extension Float { func f(_ x: Float, _ y: Int) -> Float { 2 } }
func g() -> @differentiable(reverse) (Float, @noDerivative Int) -> Float { Float(2).f }

import _Differentiation
extension Float { func f(_ x: Float, _ y: Float) -> Float { 2 } }
func g() { let x: @differentiable(reverse) (@noDerivative Float, Float) -> Float = Float(3).f }

import _Differentiation
extension Float { func f(_ x: Float, _ y: Int) -> Float { 2 } }
func g() { _ = Float(2).f as @differentiable(reverse) (Float, @noDerivative Int) -> Float }

import _Differentiation
extension Float { func f(_ x: Float, _ y: Int) -> Float { 2 } }
func g() { _ = { (x: Float, y: Int) -> Float in Float(2).f(x, y) } as @differentiable(reverse) (Float, @noDerivative Int) -> Float }

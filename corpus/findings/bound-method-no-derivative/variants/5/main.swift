import _Differentiation
extension Float { func f(_ x: Int, _ y: inout Float) {} }
func g() -> @differentiable(reverse) (@noDerivative Int, inout Float) -> () { Float(2).f }

import _Differentiation
extension Float { @differentiable(reverse) func f(_ x: inout Float) -> Float { x } }
func g() -> @differentiable(reverse) (inout Float) -> Float { Float(2).f }

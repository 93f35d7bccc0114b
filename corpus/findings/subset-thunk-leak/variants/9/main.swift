import _Differentiation
@differentiable(reverse) func f(_ x: Float, _ y: Float, _ z: inout Float) -> Float { x }
func g() -> @differentiable(reverse) (Float, @noDerivative Float, inout Float) -> Float { f }

import _Differentiation
@differentiable
func f(x: Void, y: Float, z: inout Float) -> some Differentiable { Float.zero }

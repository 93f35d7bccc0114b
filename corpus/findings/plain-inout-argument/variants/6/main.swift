import _Differentiation
func f(_ x: inout Float, _ y: inout Int) {}
@differentiable(reverse) func g(_ x: Float) -> Float { var y = x; var z = 1; f(&y, &z); return y }

import _Differentiation
func f(_ x: inout Float, _ y: Float) -> Float { 2 }
@derivative(of: f) func vjp1(_ x: inout Float, _ y: Float) -> (value: Float, pullback: (Float, inout Float) -> Float) { (f(&x, y), { seed1, dx in .zero }) }
@differentiable(reverse) func g(_ x: Float) -> Float { var y = x; let z = f(&y, 2); return z }

import _Differentiation
func first<T: Differentiable, U: Differentiable>(_ x: T, _ y: U) -> T { x }
@differentiable(reverse) func f(_ x: inout Float, _ y: Float) -> Float { y }
@differentiable(reverse) func g(_ x: Float) -> Float { var y = x; let z = f(&y, first(Float(2), y)); return z }

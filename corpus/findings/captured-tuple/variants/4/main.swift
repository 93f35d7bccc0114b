import _Differentiation
func g(_ x: (Float, Float)) -> Float { func f() -> (Float, Float) { x }; return f().0 }
@differentiable(reverse) func h(_ x: Float) -> Float { g((2, x)) }

import _Differentiation
func f(_ x: Float) throws -> Float { 2 }
@differentiable(reverse) func g(_ x: Float) throws -> Float { try f(2 - x) }

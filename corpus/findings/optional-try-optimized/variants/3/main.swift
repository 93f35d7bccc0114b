import _Differentiation
func f(_ x: Float) throws -> Float { x }
@differentiable(reverse) func g(_ x: Float) -> Float? { try? f(x) }

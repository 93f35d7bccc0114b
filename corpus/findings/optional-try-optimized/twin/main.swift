import _Differentiation
func f(_ x: Float) throws -> Float { x }
func h(_ x: Float) throws -> Float? { try f(x) }
@differentiable(reverse) func g(_ x: Float) -> Float? { try? h(x) }

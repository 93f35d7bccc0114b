import _Differentiation
func f(_ x: Float) throws -> Float { x * x }
func g(_ x: Float) throws -> Float { try f(x) }
@differentiable(reverse) func h(_ x: Float) -> Float { try! g(x) }

import _Differentiation
func f(_ x: Float) throws -> Float { x * x }
@differentiable(reverse) func h(_ x: Float) -> Float { try! f(x) }

import _Differentiation
@differentiable(reverse) func f(_ x: Float, _ y: Float) throws -> Float { 4 }
@differentiable(reverse) func g(_ x: Float) -> Float { try! f(x, 2) }

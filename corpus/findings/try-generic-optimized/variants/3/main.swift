import _Differentiation
func f<T: Differentiable, U: Differentiable>(_ x: T, _ y: U) throws -> Float { 2 }
@differentiable(reverse) func h(_ x: Float, _ y: Float) -> Float { g(x, y) }
func g<T: Differentiable>(_ x: T, _ y: Float) -> Float { try! f(x, y) }

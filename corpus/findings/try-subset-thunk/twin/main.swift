import _Differentiation
func first<T: Differentiable, U: Differentiable>(_ x: T, _ y: U) -> T { x }
@differentiable(reverse) func f(_ x: Float, _ y: Float) throws -> Float { 4 }
@differentiable(reverse) func g(_ x: Float) -> Float { try! f(x, first(Float(2), x)) }

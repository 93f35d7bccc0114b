import _Differentiation
func f(_ x: Float) throws -> (Float, Float, Float) { (2, 2, 2) }
@differentiable(reverse) func g(_ x: Float) -> (Float, Float, Float) { try! f(x) }

import _Differentiation
func f(_ x: Float) throws -> (Float, Float) { (x, x) }
@differentiable(reverse) func g(_ x: Float) -> (Float, Float) { try! f(x) }

import _Differentiation
func f<T: Differentiable>(_ x: T) throws -> Double? { 2.0 }
@differentiable(reverse) @_transparent func g(_ x: Float) -> Double? { try! f(x) }

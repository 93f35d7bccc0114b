import _Differentiation
func f<T: Differentiable>(_ x: T) throws -> Double? { 2.0 }
func h<T: Differentiable>(_ x: T) -> Double? { try! f(x) }
@differentiable(reverse) @_transparent func g(_ x: Float) -> Double? { h(x) }

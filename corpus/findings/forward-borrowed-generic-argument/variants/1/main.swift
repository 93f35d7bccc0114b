import _Differentiation
func f<T: Differentiable>(_ x: T) -> T { x }
@differentiable(reverse) func g(_ x: [Float]) -> [Float] { f(x) }

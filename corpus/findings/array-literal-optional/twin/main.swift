import _Differentiation
func g(_ x: [Float]) -> [Float]? { x }
@differentiable(reverse) func f(_ x: Float) -> [Float] { g([x, 2])! }

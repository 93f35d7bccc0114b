import _Differentiation
@differentiable(reverse) func f(_ x: Float) -> [Float] { [Float](repeating: x, count: 1) }

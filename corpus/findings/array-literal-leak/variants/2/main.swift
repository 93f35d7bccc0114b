import _Differentiation
@differentiable(reverse) func f(_ x: Float) -> [Float] { if true { return [x] } else { return [2] } }

import _Differentiation
@differentiable(reverse) func f(_ x: Float) -> [Float] { [x] }

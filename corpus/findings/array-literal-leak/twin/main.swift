import _Differentiation
@differentiable(reverse) func f(_ x: Float) -> [Float] { if true { let y = [x]; return y } else { return [2] } }

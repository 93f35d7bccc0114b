import _Differentiation
@differentiable(reverse) func f(_ x: Float) -> [Float] { ([x, 2] as [Float]?)! }

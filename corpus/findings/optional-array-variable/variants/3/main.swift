import _Differentiation
@differentiable(reverse) func f(_ x: Float?) -> Float { var y = x; y! *= 5; return y! }

import _Differentiation
@differentiable(reverse) func f(_ x: [Float]?) -> Float { var y = x; return y![0] }

import _Differentiation
@differentiable(reverse) func f(_ x: [Float]?) -> Float { var y = x; let z = y; return z![0] }

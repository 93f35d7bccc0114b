import _Differentiation
@differentiable(reverse) func f(_ x: consuming [Float]) -> Float { (copy x)[0] }

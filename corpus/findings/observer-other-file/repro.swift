import _Differentiation
@differentiable(reverse) func f(_ x: S) -> Float { var y = x; y.p += 2; return y.p }

import _Differentiation
@differentiable(reverse) func f(_ x: S) -> Float { var y = x; g(&y, 2); return y.p }

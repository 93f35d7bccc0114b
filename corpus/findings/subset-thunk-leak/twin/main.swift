import _Differentiation
@differentiable(reverse) func f(_ x: inout Float) -> [Float] { [x] }
@differentiable(reverse) func g(_ x: [Float]) -> Float { var y = x[1]; var z = (f(&y), y); y = z.1; return y }

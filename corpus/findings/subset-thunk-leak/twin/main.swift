import _Differentiation
@differentiable(reverse) func f(_ x: inout Float) -> [Float] { [x] }
@differentiable(reverse) func g(_ x: [Float]) -> Float { var y = x[1]; let z = f(&y); var a = (y, z); y = a.0; return y }

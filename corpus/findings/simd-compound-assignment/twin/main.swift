import _Differentiation
@differentiable(reverse) func f(_ x: SIMD2<Float>) -> Float { var y = x; y = y * x; return y[1] }

import _Differentiation
@differentiable(reverse) func f(_ x: SIMD2<Float>) -> Float { var y = x; y *= x; return y[1] }

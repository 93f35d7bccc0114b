import _Differentiation
@differentiable(reverse) func f(_ x: SIMD2<Float>) -> SIMD2<Float> { x + x }

import _Differentiation
@differentiable(reverse) func f(_ x: inout SIMD2<Float>) { x *= x }

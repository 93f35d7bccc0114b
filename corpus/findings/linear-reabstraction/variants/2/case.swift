import _Differentiation
struct S: Differentiable, AdditiveArithmetic {}
func f(x: @escaping @differentiable(_linear) (Float, inout S) -> SIMD32<Float>) -> Any { return x }

import _Differentiation
func stub<R>() -> R { fatalError() }
@differentiable(reverse)
func f(x: inout (Float, Float), y: Float, z: SIMD2<Int>) -> Float { return stub() }

import _Differentiation
func f(_ x: SIMD2<Float>, _ y: Float) -> Float { y }
func g(_ x: Float) -> Float { (f as @differentiable(reverse) (SIMD2<Float>, Float) -> Float)(SIMD2<Float>(2, 2), x) }
print(gradient(at: Float(2), of: g))  // expected: 1.0

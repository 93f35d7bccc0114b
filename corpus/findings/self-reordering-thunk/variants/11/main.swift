import _Differentiation
func g(_ x: Float) -> Float { var y = x; y.f(y, SIMD2<Float>(repeating: y)); return y }
print(gradient(at: Float(2), of: g))  // expected: 1.0

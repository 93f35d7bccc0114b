import _Differentiation
func f(_ x: Float) -> Float { ([Float](repeating: x, count: 1) + [Float](repeating: 0 * x, count: 1))[0] }
print(derivative(at: Float(2), of: f))  // expected: 1.0

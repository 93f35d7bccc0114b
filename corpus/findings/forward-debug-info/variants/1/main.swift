import _Differentiation
func f(_ x: Float) -> Float { x * x }
print(gradient(at: Float(2), of: f))  // expected: 4.0

import _Differentiation
func f(_ x: Float) -> Float { var y: (Int, (Float, Float), Float) = (0, (2, x), 0); return y.1.0 }
print(gradient(at: Float(2), of: f))  // expected: 0.0

import _Differentiation
func f(_ x: Float) -> Float { var y: (Int, (Float, Float)) = (0, (2, x)); return y.1.0 }
print(gradient(at: Float(2), of: f))  // expected: 0.0

import _Differentiation
func f(_ x: Float) -> Float { var y = (1, (x, x)); y.1.0 += x; return y.1.1 }
print(gradient(at: Float(2), of: f))  // expected: 1.0

import _Differentiation
func f(_ x: Float) -> Float { var y = [x]; y.append(2); return (2 < 1) ? y[0] : x }
print(gradient(at: Float(2), of: f))  // expected: 1.0

import _Differentiation
func f(_ x: Float) -> Float { var y = ([x], x); y.0.append(2); return y.1 }
print(gradient(at: Float(2), of: f))  // expected: 1.0

import _Differentiation
func f(_ x: Float) -> Float { var y: [[Float]] = [[2], [4, x]]; return y[1][1] }
print(gradient(at: Float(3), of: f))  // expected: 1.0

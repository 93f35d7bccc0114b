import _Differentiation
func f(_ x: Float) -> Float { (true ? x : 2) + x }
print(gradient(at: Float(2), of: f))  // expected: 2.0

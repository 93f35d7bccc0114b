import _Differentiation
func f(_ x: Float) -> Float { 2 }
print(gradient(at: Float(2), of: { (x: Float) -> Float in f(x) }))  // expected: 0.0

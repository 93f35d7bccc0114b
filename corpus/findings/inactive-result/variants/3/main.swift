import _Differentiation
func f(_ x: Float) -> (Float, Float) { (5, x) }
func g(_ x: Float) -> Float { let y = f(x); return y.1 }
print(gradient(at: Float(2), of: g))  // expected: 1.0

import _Differentiation
func f(_ x: (Int, Float)) -> Float { if 1 < 1 { return f(x) }; return 2 }
func g(_ x: Float) -> Float { f((1, x)) }
print(gradient(at: Float(2), of: g))  // expected: 0.0

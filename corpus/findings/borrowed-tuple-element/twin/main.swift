import _Differentiation
func f(_ x: ([Int], Float)) -> Float { 2 }
func g(_ x: Float) -> Float { var y = ([1], x); return f((withoutDerivative(at: y.0), y.1)) }
print(gradient(at: Float(2), of: g))  // expected: 0.0

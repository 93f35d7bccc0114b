import _Differentiation
func g(_ x: Float) -> Float { var y = x; func f(_ z: Float) -> Float { z }; return f(y) }
print(gradient(at: Float(2), of: g))  // expected: 1.0

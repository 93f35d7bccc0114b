import _Differentiation
func g(_ x: Float) -> Float { var y = x; func f() -> Float { y }; return f() }
print(gradient(at: Float(2), of: g))  // expected: 1.0

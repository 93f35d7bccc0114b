import _Differentiation
func f(_ x: inout Float) -> Float { x += x; return 4 }
func g(_ x: Float) -> Float { var y = x; let z = f(&y); return y * z }
print(gradient(at: Float(2), of: g))  // expected: 8.0

import _Differentiation
func f(_ x: inout Float, _ y: Float) -> Float { x = y; return 2 }
func g(_ x: Float) -> Float { var y: Float = 2; let z = f(&y, x); return z + y }
print(gradient(at: Float(2), of: g))  // expected: 1.0

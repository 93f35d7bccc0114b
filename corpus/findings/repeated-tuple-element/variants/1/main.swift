import _Differentiation
func f(_ x: Float) -> (Float, Float, Float) { if 3 < 3 { return (2, 2, 2) }; return (x, 2, x) }
func g(_ x: Float) -> Float { let (y, z, a) = f(x); return y + a }
print(gradient(at: Float(3), of: g))  // expected: 2.0

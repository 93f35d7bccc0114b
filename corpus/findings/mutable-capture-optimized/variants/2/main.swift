import _Differentiation
func f(_ x: inout Float) { defer { x *= 2 } }
func g(_ x: Float) -> Float { var y = x; f(&y); return y }
print(gradient(at: Float(2), of: g))  // expected: 2.0

import _Differentiation
func g(_ x: inout Float, _ y: (Float, Float)) { func f() -> Float { y.0 }; x = f() }
func h(_ x: Float) -> Float { var y: Float = 2; g(&y, (x, y)); return y }
print(gradient(at: Float(4), of: h))  // expected: 1.0

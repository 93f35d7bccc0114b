import _Differentiation
func f(_ x: inout Float, _ y: Int) {}
func update(_ y: inout Int) {}
func g(_ x: Float) -> Float { var y = x; var z = 2; f(&y, z); update(&z); return y }
print(gradient(at: Float(2), of: g))  // expected: 1.0

import _Differentiation
func f(_ x: Float) throws -> (Float, Float) { (x, 2 * x) }
func g(_ x: Float) -> Float { let y = try! f(x); return y.0 + y.1 }
print(gradient(at: Float(3), of: g))  // expected: 3.0

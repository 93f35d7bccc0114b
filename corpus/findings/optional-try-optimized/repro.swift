import _Differentiation
func f(_ x: Float) throws -> Float { x }
func g(_ x: Float) -> Float { (try? f(x))! }
print(gradient(at: Float(2), of: g))  // expected: 1.0

import _Differentiation
func f(_ x: Float) -> Float { x }
func g(_ x: (Int, Float)) -> Float { f(x.1) }
func h(_ x: Float) -> Float { g((2, x)) }
print(gradient(at: Float(4), of: h))  // expected: 1.0

import _Differentiation
func f(_ x: Float?) -> Float { var y = x; y! = 2; return y! }
do { let d = gradient(at: 2 as Float?, of: f); print((d.value ?? .zero)) }  // expected: 0.0

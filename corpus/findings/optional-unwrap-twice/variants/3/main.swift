import _Differentiation
func f(_ x: Float?) -> Float { if let y = x { if let z = x { return z }; return y }; return 2 }
do { let d = gradient(at: 2 as Float?, of: f); print((d.value ?? .zero)) }  // expected: 1.0

import _Differentiation
func f(_ x: Float?) -> Float { x! + x! }
do { let d = gradient(at: 2 as Float?, of: f); print((d.value ?? .zero)) }  // expected: 2.0

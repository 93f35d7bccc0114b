import _Differentiation
func f(_ x: Float?) -> Float { [x ?? 2][0] }
do { let d = gradient(at: 2 as Float?, of: f); print((d.value ?? .zero)) }  // expected: 1.0

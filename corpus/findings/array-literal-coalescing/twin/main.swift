import _Differentiation
func f(_ x: Float?) -> Float { var y: Float = 2; if let z = x { y = z }; return [y][0] }
do { let d = gradient(at: 2 as Float?, of: f); print((d.value ?? .zero)) }  // expected: 1.0

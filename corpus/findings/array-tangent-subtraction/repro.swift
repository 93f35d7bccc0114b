import _Differentiation
func f(_ x: [Float]) -> Float { x[0] }
do { let d = gradient(at: [2] as [Float], of: f); var t0 = d; t0 = .zero - t0; print(t0[0]) }  // expected: -1.0

import _Differentiation
func f<T: Differentiable>(_ x: T) -> Float { 2 }
do { let d = gradient(at: [2] as [Float], of: f); print(d[0]) }  // expected: 0.0

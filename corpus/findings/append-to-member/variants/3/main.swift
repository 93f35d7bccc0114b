import _Differentiation
func f(_ x: [Float]) -> Float { var y = (x[1], x); y.1.append(2); return y.0 }
do { let d = gradient(at: [3, 5] as [Float], of: f); print(d[0], d[1]) }  // expected: 0.0 1.0

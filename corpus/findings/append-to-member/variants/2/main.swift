import _Differentiation
struct S: Differentiable { var p: Float; var q: [Float] }
func f(_ x: S) -> Float { var y = x; y.q.append(2); return y.p }
do { let d = gradient(at: S(p: 2, q: [2]), of: f); print(d.p, d.q[0]) }  // expected: 1.0 0.0

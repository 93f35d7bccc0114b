import _Differentiation
func f(_ x: C) -> Float { h(x) }
do { let d = gradient(at: C(p: 5, q: 4), of: f); print(d.p, d.q) }  // expected: 0.0 1.0

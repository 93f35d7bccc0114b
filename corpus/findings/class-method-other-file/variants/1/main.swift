import _Differentiation
do { let d = gradient(at: C(p: 2), of: { (x: C) -> Float in x.f() }); print(d.p) }  // expected: 0.0

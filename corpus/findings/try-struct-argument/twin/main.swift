import _Differentiation
struct S: Differentiable { var p: Float }
struct R: Differentiable { var p: Float; var q: S }
func f(_ x: inout R, _ y: inout S) throws -> Float { y.p }
func g(_ x: R) -> Float { var y = x; var z = x.q; return try! f(&y, &z) }
do { let d = gradient(at: R(p: 2, q: S(p: 2)), of: g); print(d.p, d.q.p) }  // expected: 0.0 1.0

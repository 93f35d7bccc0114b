import _Differentiation
func f(_ x: C) -> Float { x.q }
@derivative(of: f) func vjp1(_ x: C) -> (value: Float, pullback: (Float) -> C.TangentVector) { (f(x), { seed1 in var dx = C.TangentVector.zero; dx.q += seed1; return dx }) }
do { let (value, d) = valueWithGradient(at: C(p: 2, q: 2), of: f); print(value, d.p, d.q) }  // expected: 2.0 0.0 1.0

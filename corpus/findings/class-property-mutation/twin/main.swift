import _Differentiation
class C: Differentiable { @differentiable(reverse) var p: Float; init(p: Float) { self.p = p } }
func f(_ x: C, _ y: Float) -> Float { let z = C(p: x.p + y); return z.p }
do { let d = gradient(at: C(p: 2), Float(2), of: f); print(d.0.p, d.1) }  // expected: 1.0 1.0

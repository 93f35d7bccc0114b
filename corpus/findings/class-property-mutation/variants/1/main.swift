import _Differentiation
class C: Differentiable { @differentiable(reverse) var p: Float; init(p: Float) { self.p = p } }
func f(_ x: C) -> Float { x.p -= x.p; return x.p }
do { let d = gradient(at: C(p: 4), of: f); print(d.p) }  // expected: 0.0

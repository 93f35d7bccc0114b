import _Differentiation
class C: Differentiable { @differentiable(reverse) var p: Float; init(p: Float) { self.p = p } }
func f(_ x: C) -> Float { ((2 < 3) ? ((Float(2) < 2) ? x : x) : x).p }
do { let d = gradient(at: C(p: 2), of: f); print(d.p) }  // expected: 1.0

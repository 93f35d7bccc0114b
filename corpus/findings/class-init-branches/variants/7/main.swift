import _Differentiation
class C: Differentiable { @differentiable(reverse) var p: Float; init(p: Float) { self.p = p } }
func f(_ x: Float) -> C { switch 3 { case 0: return C(p: 2); default: break }; return C(p: x) }
func g(_ x: C) -> Float { f(x.p).p }
do { let d = gradient(at: C(p: 2), of: g); print(d.p) }  // expected: 1.0

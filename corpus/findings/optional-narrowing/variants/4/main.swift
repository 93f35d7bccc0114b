import _Differentiation
class C: Differentiable { @differentiable(reverse) var p: Float; init(p: Float) { self.p = p } }
func f(_ x: C?) -> Float { 4 }
do { let d = gradient(at: C(p: 5), of: f as @differentiable(reverse) (C) -> Float); print(d.p) }  // expected: 0.0

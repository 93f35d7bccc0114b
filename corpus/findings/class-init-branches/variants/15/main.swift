import _Differentiation
class C: Differentiable { @differentiable(reverse) var p: Float; init(p: Float) { self.p = p } }
func f(_ x: C?) -> Float { x!.p }
do { let d = gradient(at: C(p: 2) as C?, of: f); print((d.value ?? .zero).p) }  // expected: 1.0

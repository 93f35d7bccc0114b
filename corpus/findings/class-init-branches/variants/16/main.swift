import _Differentiation
class C: Differentiable { @differentiable(reverse) var p: Float; init(p: Float) { self.p = p } }
func f(_ x: [C]) -> Float { var y: Float = 2; for z in x { y = z.p }; return y }
do { let d = gradient(at: [C(p: 2)], of: f); print(d[0].p) }  // expected: 1.0

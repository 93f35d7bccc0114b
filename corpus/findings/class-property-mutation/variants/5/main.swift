import _Differentiation
class C: Differentiable { @differentiable(reverse) var p: [Float]; init(p: [Float]) { self.p = p } }
func f(_ x: Float) -> [Float] { [2, 3] }
func g(_ x: C) -> Float { x.p = f(x.p[0]); return x.p[1] }
do { let d = gradient(at: C(p: [2]), of: g); print(d.p[0]) }  // expected: 0.0

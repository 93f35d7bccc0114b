import _Differentiation
class C: Differentiable { @differentiable(reverse) var p: Float; init(p: Float) { self.p = p } }
func f(_ x: C?, _ y: Float) -> Float { y + x!.p }
do { let d = gradient(at: C(p: 2) as C?, Float(2), of: f); print((d.0.value ?? .zero).p, d.1) }  // expected: 1.0 1.0

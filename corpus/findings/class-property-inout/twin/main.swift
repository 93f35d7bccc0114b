import _Differentiation
class C: Differentiable { @differentiable(reverse) var p: Float; init(p: Float) { self.p = p } }
func f(_ x: inout Float) -> Float { 2 }
@differentiable(reverse) func g(_ x: Float) -> Float { let y = C(p: x); var a = y.p; let z = f(&a); y.p = a; return z }

import _Differentiation
class C: Differentiable { @differentiable(reverse) var p: Float; init(p: Float) { self.p = p } }
func f(_ x: inout Float) -> Float { 2 }
@differentiable(reverse) func g(_ x: C) -> Float { let y = f(&x.p); return y }

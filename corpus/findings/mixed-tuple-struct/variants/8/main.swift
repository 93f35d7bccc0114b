import _Differentiation
class C: Differentiable { @differentiable(reverse) var p: Float; init(p: Float) { self.p = p } }
func f(_ x: (C, Int)) -> Float { x.0.p }
@differentiable(reverse) func g(_ x: C) -> Float { f((x, 0)) }

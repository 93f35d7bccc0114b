import _Differentiation
class C: Differentiable { @noDerivative var p: Float; init(p: Float) { self.p = p } }
@differentiable(reverse) func f(_ x: C) -> Float { withoutDerivative(at: x.p) }

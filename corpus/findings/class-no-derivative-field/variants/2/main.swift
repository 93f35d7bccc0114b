import _Differentiation
class C: Differentiable { @noDerivative var p: Int; init(p: Int) { self.p = p } }
@differentiable(reverse) func f(_ x: C) -> C { C(p: x.p) }

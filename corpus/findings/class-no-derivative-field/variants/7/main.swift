import _Differentiation
class C: Differentiable {
  @noDerivative var p: Int
  @noDerivative var q: Float
  init(p: Int, q: Float) { self.p = p; self.q = q }
}
@differentiable(reverse) func f(_ x: C) -> Float { C(p: x.p, q: 2).q }

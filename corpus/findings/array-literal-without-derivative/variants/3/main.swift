import _Differentiation
class C: Differentiable {
  @noDerivative var p: Float
  @differentiable(reverse) var q: Float
  init(p: Float, q: Float) { self.p = p; self.q = q }
}
@differentiable(reverse) func f(_ x: C) -> [Float] { [x.q, withoutDerivative(at: x.p)] }

import _Differentiation
class C: Differentiable {
  @differentiable(reverse) var p: Float
  @noDerivative var q: Float
  @noDerivative var r: Float
  init(p: Float, q: Float, r: Float) { self.p = p; self.q = q; self.r = r }
}
func f(_ x: inout C, _ y: C) {}
@differentiable(reverse) func g(_ x: C) -> Float {
  var y = C(p: 2, q: 2, r: 2)
  f(&y, C(p: x.q, q: 2, r: 2))
  return y.r
}

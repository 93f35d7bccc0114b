import _Differentiation
class C: Differentiable {
  @differentiable(reverse) var p: Float
  @differentiable(reverse) var q: Float
  init(p: Float, q: Float) { self.p = p; self.q = q }
}

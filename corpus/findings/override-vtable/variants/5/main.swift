import _Differentiation
class C: Differentiable {
  @differentiable(reverse) var p: Float
  init(p: Float) { self.p = p }
  @differentiable(reverse) var f: Float { 2 }
}
class D: C {
  override init(p: Float) { super.init(p: p) }
  @differentiable(reverse) override var f: Float { 2 }
}

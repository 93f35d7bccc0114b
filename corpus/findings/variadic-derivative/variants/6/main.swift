import _Differentiation
class C: Differentiable {
  @differentiable(reverse) var p: Float
  init(p: Float) { self.p = p }
  @differentiable(reverse) func f(_ x: Float...) -> [Float] { x }
}
class D: C {
  override init(p: Float) { super.init(p: p) }
  @differentiable(reverse) override func f(_ x: Float...) -> [Float] { x }
}

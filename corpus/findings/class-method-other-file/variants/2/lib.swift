import _Differentiation
class C: Differentiable {
  @differentiable(reverse) var p: Float
  @differentiable(reverse) var q: Float
  init(p: Float, q: Float) { self.p = p; self.q = q }
  @differentiable(reverse) func f() -> Float { 2 }
  @differentiable(reverse) func g(_ x: Float) -> Float { self.f() }
}

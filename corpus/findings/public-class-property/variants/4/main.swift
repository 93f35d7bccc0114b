import _Differentiation
final class C: Differentiable {
  @differentiable(reverse) var p: Float
  @differentiable(reverse) init(p: Float) { self.p = p }
}
func f() -> C { C(p: 2) }

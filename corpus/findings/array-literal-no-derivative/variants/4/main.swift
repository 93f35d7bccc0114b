import _Differentiation
final class C: Differentiable {
  @noDerivative var p: Float
  @differentiable(reverse) var q: Float
  @differentiable(reverse, wrt: q) init(p: Float, q: Float) { self.p = p; self.q = q }
}
@differentiable(reverse) func f(_ x: C, _ y: C) -> [Float] { [y.p, x.q] }

import _Differentiation
final class C: Differentiable {
  @differentiable(reverse) var p: Float
  @differentiable(reverse) var q: Float
  @differentiable(reverse) init(p: Float, q: Float) { self.p = p; self.q = q }
}
func f(_ x: C) -> Float { if 8388608 < x.q {}; return x.p }
do { let d = gradient(at: C(p: 2, q: 2), of: f); print(d.p, d.q) }  // expected: 1.0 0.0

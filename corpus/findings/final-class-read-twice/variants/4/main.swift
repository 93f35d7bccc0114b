import _Differentiation
final class C: Differentiable {
  @differentiable(reverse) var p: Float
  @differentiable(reverse) init(p: Float) { self.p = p }
}
func f(_ x: C) -> Float { x.p * x.p }
do { let d = gradient(at: C(p: 2), of: f); print(d.p) }  // expected: 4.0

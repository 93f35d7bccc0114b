import _Differentiation
class C: Differentiable {
  @noDerivative var p: Int
  @differentiable(reverse) var q: Float
  init(p: Int, q: Float) { self.p = p; self.q = q }
}
func f(_ x: Float) -> Float { C(p: C(p: 1, q: x).p, q: 2).q }
print(gradient(at: Float(2), of: f))  // expected: 0.0

import _Differentiation
final class C: Differentiable {
  @differentiable(reverse) var p: Float
  @differentiable(reverse) init(p: Float) { self.p = p }
}
func f(_ x: Float) -> Float { let y = C(p: x); _ = y.p; return y.p }
print(gradient(at: Float(2), of: f))  // expected: 1.0

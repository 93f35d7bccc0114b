import _Differentiation
final class C: Differentiable {
  @differentiable(reverse) var p: Float
  @differentiable(reverse) init(p: Float) { self.p = p }
}
func f(_ x: [C]) -> Float {
  var y = x[1].p
  var z = 3; repeat { z -= 1; if true {}; y += x[0].p } while z > 0
  return y
}
do { let d = gradient(at: [C(p: 3), C(p: 5)], of: f); print(d[0].p, d[1].p) }  // expected: 3.0 1.0

import _Differentiation
struct S: Differentiable { var p: Float }
@differentiable(reverse) func f(_ x: S) -> Float { 3 * x.p }
@differentiable(reverse) func g(_ x: S) -> Float {
  var y = x.p
  var z = 3; repeat { z -= 1; if true {}; y -= f(x) } while z > 0
  return y
}
do { let d = gradient(at: S(p: 2), of: g); print(d.p) }  // expected: -8.0

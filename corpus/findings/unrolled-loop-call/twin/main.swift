import _Differentiation
struct S: Differentiable { var p: Float }
@differentiable(reverse) func f(_ x: S) -> Float { 3 * x.p }
@differentiable(reverse) func g(_ x: S) -> Float {
  var y = x.p
  for _ in 0..<3 { y -= f(x) }
  return y
}
do { let d = gradient(at: S(p: 2), of: g); print(d.p) }  // expected: -8.0

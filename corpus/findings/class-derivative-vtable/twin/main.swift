import _Differentiation
class C: Differentiable {
  @differentiable(reverse) var p: Float
  init(p: Float) { self.p = p }
  @differentiable(reverse) func f() -> Float { 2 }
}
extension C { @derivative(of: f) func vjp1() -> (value: Float, pullback: (Float) -> C.TangentVector) { (self.f(), { seed1 in .zero }) } }
func g(_ x: C) -> Float { x.f() }
do { let d = gradient(at: C(p: 2), of: g); print(d.p) }  // expected: 0.0

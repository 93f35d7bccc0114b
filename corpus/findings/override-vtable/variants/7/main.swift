import _Differentiation
class C: Differentiable {
  @differentiable(reverse) var p: Float
  init(p: Float) { self.p = p }
  @differentiable(reverse) func f<T: Differentiable>(_ x: T) -> C where T.TangentVector == C.TangentVector { self }
}
class D: C {
  override init(p: Float) { super.init(p: p) }
  @differentiable(reverse) override func f<T: Differentiable>(_ x: T) -> C where T.TangentVector == C.TangentVector { self as C }
}
func g(_ x: C) -> Float { x.f(x).p }
do { let d = gradient(at: D(p: 7) as C, of: g); print(d.p) }  // expected: 1.0

import _Differentiation
struct S: Differentiable { var p: Float; var q: Float }
class C: Differentiable { @differentiable(reverse) var p: S; init(p: S) { self.p = p } }
@differentiable(reverse) func g(_ x: C, _ y: C) -> Float {
  func f(_ z: inout Float) { z = x.p.p + y.p.p }
  f(&y.p.p)
  return x.p.q
}

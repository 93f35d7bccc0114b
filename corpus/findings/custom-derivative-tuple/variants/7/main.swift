import _Differentiation
struct S: Differentiable {
  var p: Float
  func f(_ x: Float) -> (S, S, S) { (S(p: 2), S(p: 2), self) }
}
extension S { @derivative(of: f) func vjp1(_ x: Float) -> (value: (S, S, S), pullback: (S.TangentVector, S.TangentVector, S.TangentVector) -> (S.TangentVector, Float)) { (self.f(x), { seed1, seed2, seed3 in (seed3, .zero) }) } }
@differentiable(reverse) func g(_ x: Float) -> Float { S(p: x).f(x).2.p }

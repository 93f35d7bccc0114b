import _Differentiation
struct S: Differentiable {
  var p: Double
  func f<T: Differentiable>(_ x: T) -> T where T.TangentVector == Double { x }
}
extension S { @derivative(of: f) func vjp1<T: Differentiable>(_ x: T) -> (value: T, pullback: (T.TangentVector) -> (S.TangentVector, T.TangentVector)) where T.TangentVector == Double { (self.f(x), { seed1 in (.zero, seed1) }) } }

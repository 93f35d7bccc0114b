import _Differentiation
struct S: Differentiable {
  var p: Float
  func f<T: Differentiable>(_ x: T) -> T where T.TangentVector == Float { x }
}
extension S { @derivative(of: f) func vjp1<T: Differentiable>(_ x: T) -> (value: T, pullback: (T.TangentVector) -> (S.TangentVector, T.TangentVector)) where T.TangentVector == Float { (self.f(x), { seed1 in (.zero, seed1) }) } }

import _Differentiation
struct S: Differentiable {
  var p: Float
  @differentiable(reverse where T: Differentiable, T.TangentVector == Float) func f<T>(_ x: T) -> T { x }
}
extension S { @derivative(of: f) func vjp1<T: Differentiable>(_ x: T) -> (value: T, pullback: (T.TangentVector) -> (S.TangentVector, T.TangentVector)) where T.TangentVector == Float { (self.f(x), { seed1 in (.zero, seed1) }) } }

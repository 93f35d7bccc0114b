import _Differentiation
@differentiable(reverse where T: Differentiable, T.TangentVector == T) func f<T>(_ x: T) -> T { x }
@differentiable(reverse where T: Differentiable, T.TangentVector == T) func h<T>(_ x: T) -> T {
  func g(_ y: T) -> T { f(y) }
  return g(x)
}

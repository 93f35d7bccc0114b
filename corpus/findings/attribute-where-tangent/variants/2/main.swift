import _Differentiation
@differentiable(reverse where T: Differentiable, T.TangentVector == Float) func f<T>(_ x: T) -> T { x }
@differentiable(reverse where T: Differentiable, T.TangentVector == Float) func h<T>(_ x: T) -> T {
  func g(_ y: T) -> T { f(y) }
  return g(x)
}

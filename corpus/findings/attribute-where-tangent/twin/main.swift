import _Differentiation
@differentiable(reverse where T: Differentiable, T.TangentVector == T) func f<T>(_ x: T) -> T { x }
@differentiable(reverse) func h<T: Differentiable>(_ x: T) -> T where T.TangentVector == T {
  func g(_ y: T) -> T { f(y) }
  return g(x)
}

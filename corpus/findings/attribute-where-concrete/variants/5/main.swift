import _Differentiation
@differentiable(reverse where T == Float) func g<T>(_ x: T) -> Float {
  func f(_ y: T) -> T { y }
  _ = f(x)
  return 2
}

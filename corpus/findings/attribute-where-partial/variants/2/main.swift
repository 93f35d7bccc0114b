import _Differentiation
@differentiable(reverse where T == Float) func g<T, U: Differentiable>(_ x: T, _ y: U) -> T {
  func f(_ z: T) -> T { z }
  return f(x)
}

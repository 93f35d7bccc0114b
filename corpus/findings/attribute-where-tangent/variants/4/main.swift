import _Differentiation
@differentiable(reverse where T == Float) func f<T>(_ x: T) -> T { x }
@differentiable(reverse where T == Float) func h<T, U: Differentiable>(_ x: U, _ y: T) -> T {
  func g(_ z: T) -> T { f(z) }
  return g(y)
}

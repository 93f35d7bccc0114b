import _Differentiation
@differentiable(reverse where T == Float) func f<T, U: Differentiable>(_ x: U, _ y: T) -> Float {
  _ = y as Any
  return 2
}

import _Differentiation
@differentiable(reverse where T == Float) func f<T, U: Differentiable>(_ x: T, _ y: U) -> T {
  if true {}
  return x
}

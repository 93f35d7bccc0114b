import _Differentiation
@differentiable(reverse where T: Differentiable) func f<T>(_ x: T) -> T {
  let y: (T, Float) = (x, 6)
  return y.0
}

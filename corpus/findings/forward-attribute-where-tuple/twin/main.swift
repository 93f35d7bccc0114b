import _Differentiation
@differentiable(reverse) func f<T: Differentiable>(_ x: T) -> T {
  let y: (T, Float) = (x, 6)
  return y.0
}

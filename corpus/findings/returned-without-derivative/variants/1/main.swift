import _Differentiation
@differentiable(reverse) func f<T: Differentiable>(_ x: T) -> T {
  if 1 < 3 { return withoutDerivative(at: x) }
  return x
}

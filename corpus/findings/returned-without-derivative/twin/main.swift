import _Differentiation
@differentiable(reverse) func f<T: Differentiable>(_ x: T) -> T {
  if 1 < 3 { let y = withoutDerivative(at: x); return y }
  return x
}

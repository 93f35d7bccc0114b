import _Differentiation
@differentiable(reverse) func f<T: Differentiable>(_ x: inout T) -> T? {
  if let y = (2 as Float?) { return x }
  return x
}

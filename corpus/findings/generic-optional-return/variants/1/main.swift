import _Differentiation
@differentiable(reverse) func f<T: Differentiable>(_ x: T, _ y: inout T?) -> T? {
  if let z = y { return y }
  return x
}
